package io.sparrow.cli.series;

import io.sparrow.cli.terminal.Terminal;
import io.sparrow.io.MatrixWriter;
import io.sparrow.io.file.OutputFile;
import io.sparrow.linalg.Matrix;
import io.sparrow.series.SeriesListener;
import io.sparrow.series.SeriesModel;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** Writes events and residuals as they become final. Any of the outputs may be null. */
final class CodeFiles implements SeriesListener, Closeable {
  private final MatrixWriter events;
  private final MatrixWriter residuals;
  private final StretchPlot plot;

  /** In a table the time is the row's id, which gets it a row of headings. */
  private final boolean headed;

  private long eventCount;
  private long samples;
  private double residualNorm;

  CodeFiles(Path eventFile, Path residualFile, SeriesModel model, boolean float32, StretchPlot plot)
      throws IOException {
    this.plot = plot;
    headed = eventFile != null && OutputFile.extension(eventFile).matches(OutputFile.TABLES);
    events = writer(eventFile, headed ? 2 : 3, false);
    if (headed) {
      events.startWithIds(EventFile.HEADINGS.get(0), EventFile.HEADINGS.subList(1, 3));
    }
    residuals = writer(residualFile, model.channels(), float32);
  }

  static MatrixWriter writer(Path file, int columns, boolean float32) throws IOException {
    if (file == null) {
      return null;
    }
    return float32 ? MatrixWriter.createFloat32(file, columns) : MatrixWriter.create(file, columns);
  }

  @Override
  public void onEvent(long time, int atom, double value) {
    eventCount++;
    if (headed) {
      append(events, List.of(Long.toString(time)), atom, value);
    } else {
      append(events, List.of(), time, atom, value);
    }
    if (plot != null) {
      plot.onEvent(time, atom, value);
    }
  }

  @Override
  public void onResidual(long time, double[] residual) {
    samples++;
    for (double value : residual) {
      residualNorm = Double.isNaN(value) ? residualNorm : Math.hypot(residualNorm, value);
    }
    append(residuals, List.of(), residual);
    if (plot != null) {
      plot.onResidual(time, residual);
    }
  }

  private static void append(MatrixWriter writer, List<String> ids, double... row) {
    try {
      if (writer != null) {
        writer.append(ids, Matrix.wrap(row, 1, row.length));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Completes the files, and prints what they hold. */
  void commit(Terminal terminal) throws IOException {
    if (events != null) {
      events.commit();
    }
    if (residuals != null) {
      residuals.commit();
    }
    terminal.result("samples", samples);
    terminal.result("events", eventCount);
    terminal.result("residual", residualNorm);
  }

  @Override
  public void close() throws IOException {
    if (events != null) {
      events.close();
    }
    if (residuals != null) {
      residuals.close();
    }
  }
}
