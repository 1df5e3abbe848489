package io.sparrow.experiments;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;

/** Draws panels in a grid, above one legend. A series has the same colour in every panel. */
final class Svg {
  private static final int WIDTH = 960;
  private static final int PANEL_HEIGHT = 290;
  private static final int LEFT = 56;
  private static final int RIGHT = 20;
  private static final int TOP = 34;
  private static final int BOTTOM = PANEL_HEIGHT - 48;
  private static final String[] COLOURS = {
    "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#8c6d31", "#999999", "#d55e00", "#000"
  };

  private final StringBuilder text = new StringBuilder();
  private final List<String> names;
  private final int panelWidth;

  private Svg(int across, List<Panel> panels) {
    names = panels.stream().flatMap(panel -> panel.series.keySet().stream()).distinct().toList();
    panelWidth = WIDTH / across;
  }

  static String of(int across, List<Panel> panels) {
    Svg svg = new Svg(across, panels);
    int height = Math.floorDiv(panels.size() + across - 1, across) * PANEL_HEIGHT + 30;
    svg.add("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d'", WIDTH, height);
    svg.add(" font-family='sans-serif' font-size='12'>");
    svg.add("<rect width='%d' height='%d' fill='white'/>", WIDTH, height);
    for (int i = 0; i < panels.size(); i++) {
      svg.add(
          "<g transform='translate(%d %d)'>",
          i % across * svg.panelWidth, i / across * PANEL_HEIGHT);
      svg.panel(panels.get(i));
      svg.add("</g>");
    }
    svg.legend(height - 14);
    svg.add("</svg>");
    return svg.text.toString();
  }

  private void panel(Panel panel) {
    double middle = (LEFT + panelWidth - RIGHT) / 2.0;
    label(middle, TOP - 14, "middle", panel.title);
    label(middle, BOTTOM + 36, "middle", panel.xLabel);
    DoubleUnaryOperator y = yAxis(panel);
    DoubleUnaryOperator x = xAxis(panel);
    double sideways = -(panel.series.size() - 1) / 2.0;
    for (var series : panel.series.entrySet()) {
      String colour = colour(series.getKey());
      double[] values = series.getValue();
      double shift = panel.joined ? 0 : 7 * sideways++;
      StringBuilder points = new StringBuilder();
      for (int i = 0; i < values.length; i++) {
        double across = x.applyAsDouble(i) + shift;
        double down = y.applyAsDouble(values[i]);
        if (Double.isFinite(down)) {
          points.append(String.format(Locale.ROOT, "%.1f,%.1f ", across, down));
          if (values.length <= 30) {
            dot(across, down, 3, colour);
          }
        }
      }
      if (panel.joined) {
        add("<polyline points='%s' fill='none' stroke='%s' stroke-width='1.6'/>", points, colour);
      }
    }
  }

  /** Draws the axis, and returns where a value lies. */
  private DoubleUnaryOperator yAxis(Panel panel) {
    DoubleUnaryOperator scale = panel.logarithmic ? Math::log10 : value -> value;
    DoubleSummaryStatistics range =
        panel.series.values().stream()
            .flatMapToDouble(Arrays::stream)
            .map(scale)
            .filter(Double::isFinite)
            .summaryStatistics();
    double round = roundStep(range.getMax() - range.getMin());
    double step = panel.logarithmic ? Math.ceil(round) : round;
    double low = Math.floor(range.getMin() / step);
    double ticks = Math.max(1, Math.ceil(range.getMax() / step) - low);
    DoubleUnaryOperator place = tick -> BOTTOM - tick / ticks * (BOTTOM - TOP);
    for (int tick = 0; tick <= ticks; tick++) {
      double down = place.applyAsDouble(tick);
      String value = number((low + tick) * step);
      add("<path d='M%d %.1fH%d' stroke='#ddd'/>", LEFT, down, panelWidth - RIGHT);
      label(LEFT - 6, down + 4, "end", panel.logarithmic ? "1e" + value : value);
    }
    return value -> place.applyAsDouble(scale.applyAsDouble(value) / step - low);
  }

  /** Draws the axis, and returns where an index lies. */
  private DoubleUnaryOperator xAxis(Panel panel) {
    int count = panel.series.values().stream().mapToInt(values -> values.length).max().orElse(1);
    DoubleUnaryOperator place = index -> LEFT + (index + 0.5) / count * (panelWidth - LEFT - RIGHT);
    boolean counted = panel.categories.isEmpty();
    int step = counted ? (int) Math.ceil(roundStep(count)) : 1;
    for (int i = step - 1; i < count; i += step) {
      String name = counted ? Integer.toString(i + 1) : panel.categories.get(i);
      label(place.applyAsDouble(i), BOTTOM + 18, "middle", name);
    }
    return place;
  }

  /** 1, 2 or 5 times a power of ten, which cuts the span into at most six parts. */
  private static double roundStep(double span) {
    if (!(span > 0)) {
      return 1;
    }
    double power = Math.pow(10, Math.floor(Math.log10(span / 6)));
    double least = span / 6 / power;
    return power * (least <= 1 ? 1 : least <= 2 ? 2 : least <= 5 ? 5 : 10);
  }

  private static String number(double value) {
    return new BigDecimal(value, new MathContext(8)).stripTrailingZeros().toPlainString();
  }

  private void legend(int down) {
    double across = LEFT;
    for (String name : names) {
      dot(across, down - 4, 5, colour(name));
      label(across + 10, down, "start", name);
      across += 36 + 7 * name.length();
    }
  }

  private String colour(String name) {
    return COLOURS[names.indexOf(name) % COLOURS.length];
  }

  private void dot(double x, double y, int radius, String colour) {
    add("<circle cx='%.1f' cy='%.1f' r='%d' fill='%s'/>", x, y, radius, colour);
  }

  private void label(double x, double y, String anchor, String words) {
    String escaped = words.replace("&", "&amp;").replace("<", "&lt;");
    add("<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>", x, y, anchor, escaped);
  }

  private void add(String format, Object... values) {
    text.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
