package io.sparrow.cli;

/**
 * Every flag, as {@code --help} shows it and as {@link Arguments} parses it. A flag with no word
 * after its name is a switch, and words between bars are the only values allowed. Flags of one name
 * are one flag, described for different commands.
 */
enum Flag {
  OUTPUT("-o FILE", "the output, in the format of its extension"),
  THREADS("--threads N", "default: all cores; never changes a result"),
  HELP("--help", "show this page"),
  SEED("--seed N", "fixes every random choice; default: 0"),
  FLOAT32("--float32", "write single precision"),

  COLUMNS("--columns LIST", "the values, by heading or from 1: speed,4-6,9-"),
  ID_COLUMN("--id-column COLUMN", "text that is copied to each output that is a table"),
  LABEL_COLUMN("--label-column COLUMN", "the labels, which are then no value"),
  MISSING("--missing", "empty and NaN cells are missing values"),
  DELIMITER("--delimiter CHAR", "one of , ; | : space tab"),
  DECIMAL("--decimal CHAR", "the decimal mark, a point or a comma"),
  HEADER("--header yes|no", "whether the first row holds headings"),
  INDEX_COLUMN("--index-column yes|no", "whether the first column only names the rows"),
  WIDTH("--width N", "LIBSVM: the number of features"),
  ZERO_BASED("--zero-based yes|no", "LIBSVM: whether features count from 0"),
  MASK("--mask FILE", "of the input's shape; non-zero means observed"),

  SCALE("--scale F", "multiply each value, by 0.5 or 1/255, say"),
  STANDARDISE("--standardise", "then give each column mean 0 and deviation 1"),
  CENTRE("--centre", "then remove each signal's mean"),
  UNIT_NORM("--unit-norm", "then give each signal unit norm"),

  CODER("--coder omp|ormp|sp|somp|lasso|joint", "default: the model's own, and omp for a matrix"),
  LEARNING_CODER("--coder omp|ormp|sp|lasso", "default: omp; lasso for online or with --lambda"),
  SPARSITY("--sparsity S", "the most atoms in a code; default: a tenth of the values"),
  MAX_RESIDUAL("--max-residual E", "stop a code at this norm of the residual"),
  LAMBDA("--lambda L", "the weight of the penalty"),
  PENALTY("--penalty P", "l21, l21-2 (default), l2p, mcp or scad; also l2p:0.8"),
  NON_NEGATIVE("--non-negative", "omp, lasso: no coefficient below 0"),
  SOLVER("--solver active-set|admm", "lasso: how it is solved; default: active-set"),
  MAX_ITERATIONS("--max-iterations N", "lasso, joint: the cap on the work for a code"),
  GROUP_SIZE("--group-size N", "somp, joint: rows in a group; default: the whole file"),
  RESIDUALS("--residuals FILE", "write each row's residual norm"),

  METHOD("--method simco|ksvd|mod|online|jsdl", "default: simco"),
  ATOMS("--atoms K", "the number of atoms; for jsdl, to start from"),
  INIT("--init MODEL", "start from its atoms, and keep its preparation"),
  START("--start data|dct|random|svd", "default: data; jsdl takes svd (default) or data"),
  ITERATIONS("--iterations N", "the cap on iterations, or for online on passes"),
  TOLERANCE("--tolerance T", "stop at this relative change of the objective"),
  TIME_BUDGET("--time-budget SECONDS", "stop after this long, with the model so far"),
  REPLACE_ATOMS("--replace-atoms yes|no", "replace unused and repeated atoms; default: yes"),
  MU("--mu M", "simco: the weight of the coefficients; default: 0.05"),
  INNER_ITERATIONS("--inner-iterations N", "simco: gradient steps after each coding; default: 1"),
  GRADIENT("--gradient scaled|plain", "simco: default: scaled; plain is the paper's"),
  EXACT("--exact", "ksvd: exact singular vectors, not approximate ones"),
  BATCH_SIZE("--batch-size N", "online: signals between updates; default: 512"),
  FORGETTING("--forgetting P", "online: signal t weighs t to this power; default: 4"),
  NON_NEGATIVE_ATOMS("--non-negative-atoms", "online: no value of an atom below 0"),
  STATE_OUT("--state-out FILE", "online: save the run"),
  RESUME("--resume FILE", "online: go on with a saved run and its settings"),
  LAMBDA_FRACTION("--lambda-fraction F", "jsdl: lambda as a share of its most; default: 0.001"),
  KEEP_ATOMS("--keep-atoms N", "jsdl: find the lambda that leaves this many atoms"),
  LAYERS("--layers LIST", "jsdl: the atoms of each layer, as in 300,150,50"),
  ACTIVATION("--activation linear|tanh|leaky-relu", "jsdl: between layers; default: linear"),
  LAST_LAYER("--last-layer joint|lasso", "jsdl: default: joint"),
  SUMMARY_OUT("--summary-out FILE", "jsdl: save the summary, which serves as DATA"),

  LABELS("--labels FILE", "a label for each signal"),
  FEATURES("--method jsdl|simco|ksvd|mod|online|none", "default: jsdl; none classifies signals"),
  CLASSIFIER("--classifier svm|nn|src|lc-ksvd", "default: svm"),
  UNIT_NORM_CODES("--unit-norm-codes", "give each code unit norm"),
  KERNEL("--kernel rbf|poly|linear", "svm: default: rbf"),
  C("--c C", "svm: the cost of an error; default: 10"),
  GAMMA("--gamma G", "rbf, poly: default: 1 / (values x variance)"),
  RELATIVE_GAMMA("--relative-gamma F", "rbf, poly: gamma as a multiple of its default"),
  DEGREE("--degree N", "poly: default: 3"),
  ALPHA("--alpha A", "lc-ksvd: label consistency; default: 0.1; 0 is D-KSVD"),
  BETA("--beta B", "lc-ksvd: the weight of errors; default: 1"),
  FOLDS("--folds N", "for cross-validation; default: 5"),

  SIGMA("--sigma S", "the deviation of the noise; default: an estimate"),
  PATCH_METHOD("--method simco|ksvd|mod|dct", "default: simco; dct learns nothing"),
  CLEAN("--clean IMAGE", "the original, against which PSNR is measured"),
  ADD_NOISE("--add-noise S", "take IMAGE as the original, and add this noise"),
  NOISY_OUT("--noisy-out FILE", "write the image with its added noise"),
  STRIDE("--stride N", "pixels between patches: 1 (default) is best, more is faster"),
  PATCH_SIZE("--patch-size N", "the side of a patch; default: 8"),
  MODEL_OUT("--model-out FILE", "save the dictionary that was learned"),

  ATOMS_OUT("--atoms-out MATRIX", "write the atoms, one in each row"),
  MOSAIC("--mosaic PNG", "draw the atoms"),
  TILE("--tile W,H", "the width and height of an atom in the mosaic");

  final String spelling;
  final String help;

  /** What stands for the value, or null for a switch. */
  final String value;

  Flag(String usage, String help) {
    String[] words = usage.split(" ");
    spelling = words[0];
    value = words.length > 1 ? words[1] : null;
    this.help = help;
  }

  @Override
  public String toString() {
    return spelling;
  }
}
