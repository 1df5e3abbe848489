/**
 * Shift-invariant dictionaries for time series: learning them, and coding a series as events, from
 * memory, from a file or as its samples arrive. A series has one row per sample and one column per
 * channel.
 */
package io.sparrow.series;
