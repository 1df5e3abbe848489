package io.sparrow.experiments;

import io.sparrow.classify.CrossValidation;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The one search that every method gets. It takes the settings in turn, tries each value of one
 * with the best so far of the others, and scores by cross-validation on training examples alone.
 */
final class Search {
  /** A value for each setting, and its cross-validated accuracy in %. */
  record Choice(Map<String, Double> settings, double accuracy) {}

  private final Examples examples;
  private final int folds;

  /** Features are learned without labels, so one set serves all folds and all trainers. */
  private final Map<List<Object>, Examples> features = new HashMap<>();

  Search(Examples examples, int folds) {
    this.examples = examples;
    this.folds = folds;
  }

  Choice choose(Method method) {
    Map<String, Double> start = new LinkedHashMap<>();
    method.axes().forEach(axis -> start.put(axis.name(), axis.values()[0]));
    Choice best = score(method, start);
    for (Method.Axis axis : method.axes()) {
      for (int i = 1; i < axis.values().length; i++) {
        Map<String, Double> settings = new LinkedHashMap<>(best.settings);
        settings.put(axis.name(), axis.values()[i]);
        Choice trial = score(method, settings);
        best = trial.accuracy > best.accuracy ? trial : best;
      }
    }
    return best;
  }

  private Choice score(Method method, Map<String, Double> settings) {
    Method.Features kind = method.features();
    Examples mapped =
        features.computeIfAbsent(
            kind.key(settings), key -> examples.map(kind.learn(examples.signals(), settings)));
    CrossValidation validation =
        CrossValidation.builder(method.trainer().apply(settings)).folds(folds).build();
    return new Choice(
        settings, 100 * validation.run(mapped.signals(), mapped.labels()).get(0).accuracy());
  }
}
