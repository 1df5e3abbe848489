package io.sparrow.bench;

import io.sparrow.linalg.Backend;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Scanner;

/**
 * Times what it is told to on standard input, and answers each line with a JSON value. The
 * comparison with the peers takes turns between it and them, so that both meet the same noise.
 */
public final class Stopwatch {
  private static final double WINDOW_SECONDS = 0.15;

  /** Long enough to hide the clock's own cost. */
  private static final double SAMPLE_SECONDS = 1e-4;

  private Stopwatch() {}

  /** Takes the folder that holds the jobs' inputs. */
  public static void main(String[] arguments) throws IOException {
    Exchange exchange = new Exchange(Path.of(arguments[0]));
    Map<String, Runnable> prepared = new HashMap<>();
    for (Scanner in = new Scanner(System.in); in.hasNext(); ) {
      String verb = in.next();
      String name = in.next();
      System.out.println(
          switch (verb) {
            case "describe" ->
                "\"JDK "
                    + Runtime.version()
                    + ", "
                    + Backend.name()
                    + ", "
                    + Backend.bits()
                    + " bits\"";
            case "job" -> Arrays.toString(Catalogue.whole().run(name, exchange));
            case "bytes" -> Meter.bytesPerRun(prepared.computeIfAbsent(name, Stopwatch::prepare));
            default ->
                median(prepared.computeIfAbsent(name, Stopwatch::prepare), verb.equals("latency"));
          });
    }
  }

  private static Runnable prepare(String name) {
    Runnable work = Catalogue.whole().prepare(name);
    Meter.warm(work);
    return work;
  }

  private static double median(Runnable work, boolean callByCall) {
    double once = Meter.seconds(work);
    if (once > WINDOW_SECONDS) {
      return once;
    }
    once = Meter.seconds(work);
    int calls = callByCall ? 1 : (int) Math.ceil(SAMPLE_SECONDS / once);
    double[] samples = new double[(int) Math.ceil(WINDOW_SECONDS / (calls * once))];
    for (int i = 0; i < samples.length; i++) {
      long start = System.nanoTime();
      for (int call = 0; call < calls; call++) {
        work.run();
      }
      samples[i] = (System.nanoTime() - start) / 1e9 / calls;
    }
    Arrays.sort(samples);
    return samples[samples.length / 2];
  }
}
