/** The typed expressions and steps that every transform lowers to. */
@NullMarked
package dev.mtt.processor.ir;

import org.jspecify.annotations.NullMarked;
