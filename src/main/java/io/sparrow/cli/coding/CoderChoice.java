package io.sparrow.cli.coding;

import io.sparrow.cli.flags.Arguments;
import io.sparrow.coding.Coder;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.GreedyBuilder;
import io.sparrow.coding.GroupCoder;
import io.sparrow.coding.JointCoder;
import io.sparrow.coding.Lasso;
import io.sparrow.coding.Model;
import io.sparrow.coding.Omp;
import io.sparrow.coding.Ormp;
import io.sparrow.coding.Penalty;
import io.sparrow.coding.SimultaneousOmp;
import io.sparrow.coding.SubspacePursuit;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The coder that the flags ask for. What they leave open comes from the coder that they adjust. */
public final class CoderChoice implements Function<Dictionary, Coder> {
  private static final List<String> GREEDY = List.of("omp", "ormp", "sp", "somp");

  private final String name;

  private int sparsity;
  private double maxResidual = -1;
  private double maxRmsResidual = -1;
  private double lambda = -1;
  private Penalty penalty;
  private boolean nonNegative;
  private boolean admm;
  private double tolerance;
  private int maxIterations;

  /** The usual coder is given as {@link Model#describe} gives it. */
  public CoderChoice(Arguments args, Map<String, String> usual) {
    name = args.text("--coder", implied(args, usual.get("coder")));
    if (GREEDY.contains(name)) {
      // A bound on its own is meant to be met, wherever else the model stops.
      Map<String, String> limits = args.given("--max-residual") ? Map.of() : usual;
      sparsity = args.integer("--sparsity", 1, (int) setting(limits, "sparsity"));
      maxResidual = args.number("--max-residual", setting(limits, "max-residual"));
      maxRmsResidual = setting(limits, "max-rms-residual");
    } else if (!name.equals("linear")) {
      boolean lasso = name.equals("lasso");
      Map<String, String> own = lasso ? usual : Map.of();
      lambda = args.number("--lambda", setting(own, "lambda"));
      maxIterations = args.integer("--max-iterations", 1, (int) setting(own, "max-iterations"));
      admm = lasso && "admm".equals(args.text("--solver", own.get("solver")));
      tolerance = setting(own, "admm-tolerance");
      penalty = !lasso && args.has("--penalty") ? Penalty.named(args.text("--penalty")) : null;
    }
    if (name.equals("omp") || name.equals("lasso")) {
      nonNegative = args.has("--non-negative") || "1".equals(usual.get("non-negative"));
    }
  }

  /** Negative where the coder has no such setting. */
  private static double setting(Map<String, String> coder, String name) {
    return Double.parseDouble(coder.getOrDefault(name, "-1"));
  }

  /** Without --coder the usual coder stays, unless a flag belongs to another family. */
  private static String implied(Arguments args, String usual) {
    if (args.given("--sparsity", "--max-residual")) {
      return GREEDY.contains(usual) ? usual : "omp";
    }
    if (args.given("--lambda")) {
      return usual.equals("linear") ? "joint" : "lasso";
    }
    return usual.equals("linear") && args.given("--penalty") ? "joint" : usual;
  }

  public String name() {
    return name;
  }

  public boolean takesMask() {
    return GREEDY.contains(name) && !codesGroups();
  }

  public boolean codesGroups() {
    return name.equals("somp") || name.equals("joint");
  }

  @Override
  public Coder apply(Dictionary dictionary) {
    return switch (name) {
      case "omp" -> limit(Omp.builder(dictionary)).nonNegative(nonNegative).build();
      case "ormp" -> limit(Ormp.builder(dictionary)).build();
      case "sp" -> limit(SubspacePursuit.builder(dictionary)).build();
      default -> lasso(Lasso.builder(dictionary).nonNegative(nonNegative));
    };
  }

  private <B extends GreedyBuilder<B>> B limit(B builder) {
    if (sparsity > 0) {
      builder.sparsity(sparsity);
    }
    if (maxRmsResidual >= 0) {
      builder.maxRmsResidual(maxRmsResidual);
    }
    return maxResidual < 0 ? builder : builder.maxResidual(maxResidual);
  }

  private Coder lasso(Lasso.Builder builder) {
    if (lambda >= 0) {
      builder.lambda(lambda);
    }
    if (maxIterations > 0) {
      builder.maxIterations(maxIterations);
    }
    if (tolerance > 0) {
      builder.tolerance(tolerance);
    }
    return builder.solver(admm ? Lasso.Solver.ADMM : Lasso.Solver.ACTIVE_SET).build();
  }

  /** A coder for signals that have been through {@link Model#prepare}, if it is not joint. */
  public GroupCoder forGroups(Model model) {
    if (name.equals("somp")) {
      return limit(SimultaneousOmp.builder(model.dictionary())).build();
    }
    JointCoder.Builder builder = JointCoder.builder(model);
    if (lambda >= 0) {
      builder.lambda(lambda);
    }
    if (penalty != null) {
      builder.penalty(penalty);
    }
    return (maxIterations > 0 ? builder.maxIterations(maxIterations) : builder).build();
  }
}
