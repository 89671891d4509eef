/** Two jobs, written as a user would write them. */
@NullMarked
package dev.mtt.example;

import org.jspecify.annotations.NullMarked;
