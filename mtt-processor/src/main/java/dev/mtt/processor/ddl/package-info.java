/**
 * Works out the tables that MySQL and PostgreSQL scripts leave behind. {@code Splitter} streams a script into
 * statements, {@code Statements} applies each to a {@code Catalog}, and JSqlParser parses the column definitions and
 * queries in them. What is not understood puts a doubt on the tables concerned, which is an error if a job reads one.
 */
@NullMarked
package dev.mtt.processor.ddl;

import org.jspecify.annotations.NullMarked;
