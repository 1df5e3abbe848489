package io.sparrow.experiments;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One chart of a plot: named series over a shared x axis. */
final class Panel {
  final String title;
  final String xLabel;
  final Map<String, double[]> series = new LinkedHashMap<>();

  /** Evenly spaced labels. Without them, x counts iterations from 1. */
  List<String> categories = List.of();

  boolean logarithmic;
  boolean joined = true;

  Panel(String title, String xLabel) {
    this.title = title;
    this.xLabel = xLabel;
  }

  /** Has the table's rows along x, and a series for each of the given columns. */
  static Panel of(String title, String xLabel, Table table, List<String> columns) {
    Panel panel = new Panel(title, xLabel).over(table.rows());
    columns.forEach(column -> panel.add(column, table.column(column)));
    return panel;
  }

  Panel over(List<String> labels) {
    categories = labels;
    return this;
  }

  Panel add(String name, double[] values) {
    series.put(name, values);
    return this;
  }

  Panel logarithmic() {
    logarithmic = true;
    return this;
  }

  /** Draws no lines, for categories that have no order. */
  Panel dotsOnly() {
    joined = false;
    return this;
  }
}
