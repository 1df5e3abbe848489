package io.sparrow.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Everything that is measured, by name. */
final class Catalogue {
  /** One run of something too long for JMH. Its first figure is a time in seconds. */
  interface Job {
    double[] run(Exchange exchange) throws IOException;
  }

  private static final List<Area> AREAS =
      List.of(
          new StartUpArea(),
          new LinalgArea(),
          new SpectraArea(),
          new TinyArea(),
          new GreedyArea(),
          new PrecisionArea(),
          new ServingArea(),
          new ConvexArea(),
          new AlternatingArea(),
          new StreamArea(),
          new OnlineArea(),
          new NmfArea(),
          new JsdlArea(),
          new SeriesArea(),
          new ClassifyArea(),
          new ImageArea());

  private final Map<String, Supplier<Runnable>> workloads = new LinkedHashMap<>();
  private final Map<String, Job> jobs = new HashMap<>();
  private final List<String> requests = new ArrayList<>();
  private final List<String> gated = new ArrayList<>();

  private Catalogue() {}

  static Catalogue whole() {
    Catalogue catalogue = new Catalogue();
    catalogue.workload("control", Catalogue::control);
    AREAS.forEach(area -> area.declare(catalogue));
    return catalogue;
  }

  /** The supplier sets up the inputs, and returns one operation on them. */
  void workload(String name, Supplier<Runnable> setUp) {
    workloads.put(name, setUp);
  }

  /** A workload of one signal per call, whose percentiles matter. */
  void request(String name, Supplier<Runnable> setUp) {
    workload(name, setUp);
    requests.add(name);
  }

  void job(String name, Job job) {
    jobs.put(name, job);
  }

  /** Makes the gate run these workloads unless it is told which. */
  void gate(String... names) {
    gated.addAll(List.of(names));
  }

  List<String> names() {
    return List.copyOf(workloads.keySet());
  }

  List<String> requests() {
    return requests;
  }

  List<String> gated() {
    return gated;
  }

  Runnable prepare(String name) {
    return find(workloads, name).get();
  }

  double[] run(String name, Exchange exchange) throws IOException {
    return find(jobs, name).run(exchange);
  }

  private static <T> T find(Map<String, T> entries, String name) {
    if (!entries.containsKey(name)) {
      throw new IllegalArgumentException(name + " is none of " + entries.keySet());
    }
    return entries.get(name);
  }

  /** Allocates, so that a dead allocation counter cannot pass for zero. */
  private static Runnable control() {
    Object[] kept = new Object[1];
    return () -> kept[0] = new double[16];
  }
}
