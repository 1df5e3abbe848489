package io.sparrow.spark;

import io.sparrow.coding.Model;
import io.sparrow.learning.OnlineState;
import io.sparrow.learning.OnlineStatistics;
import io.sparrow.learning.Summary;
import java.io.IOException;
import java.util.Iterator;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/** Learning from signals that are spread over a cluster. */
public final class SparkLearning {
  private SparkLearning() {}

  /** All that JSDL needs of the signals, in one pass. */
  public static Summary summarise(JavaRDD<double[]> signals) throws IOException {
    return Bytes.summary(
        Partitions.aggregate(
            signals,
            rows -> Bytes.of(summaryOf(rows)::save),
            (one, other) -> Bytes.of(Bytes.summary(one).merge(Bytes.summary(other))::save)));
  }

  private static Summary summaryOf(Iterator<double[]> rows) {
    Summary.Builder summary = Summary.builder();
    while (rows.hasNext()) {
      summary.add(Partitions.nextBlock(rows));
    }
    return summary.build();
  }

  /** One round of online learning, whose batch the executors code. Returns its mean objective. */
  public static double update(OnlineState run, JavaRDD<double[]> batch) throws IOException {
    Broadcast<byte[]> model =
        JavaSparkContext.fromSparkContext(batch.context()).broadcast(Bytes.of(run.model()::save));
    OnlineStatistics statistics =
        Bytes.statistics(
            Partitions.aggregate(
                batch,
                rows -> Bytes.of(statisticsOf(Bytes.model(model.value()), rows)::save),
                (one, other) ->
                    Bytes.of(Bytes.statistics(one).merge(Bytes.statistics(other))::save)));
    model.destroy();
    run.update(statistics);
    return statistics.objective();
  }

  private static OnlineStatistics statisticsOf(Model model, Iterator<double[]> rows) {
    OnlineStatistics sum = OnlineStatistics.of(model, Partitions.nextBlock(rows));
    while (rows.hasNext()) {
      sum = sum.merge(OnlineStatistics.of(model, Partitions.nextBlock(rows)));
    }
    return sum;
  }
}
