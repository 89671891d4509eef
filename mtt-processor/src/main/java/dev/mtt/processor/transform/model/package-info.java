/** The LLM and Embedding transforms, which send rows to a model over HTTP. */
@NullMarked
package dev.mtt.processor.transform.model;

import org.jspecify.annotations.NullMarked;
