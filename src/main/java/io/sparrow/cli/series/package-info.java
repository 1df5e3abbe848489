/** The forms that learn, encode and decode take for time series. Uses the shared rooms of cli. */
package io.sparrow.cli.series;
