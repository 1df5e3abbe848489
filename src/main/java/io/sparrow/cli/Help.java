package io.sparrow.cli;

import java.util.List;

/**
 * The pages of {@code --help}, which are also the grammar that {@link Arguments} parses by. A flag
 * starts an indented line, and takes a value if a word follows it after one space. Words between
 * bars are the only values allowed.
 */
final class Help {
  static final List<String> COMMANDS =
      List.of(
          "learn", "encode", "decode", "denoise", "inpaint", "train", "predict", "inspect", "info",
          "bench");

  private static final String LAUNCH = "java --add-modules jdk.incubator.vector -jar sparrow.jar";

  private static final String TABLES =
      """

      Tables:
        --columns LIST          the values, by heading or from 1: speed,4-6,9-
        --id-column COLUMN      text that is copied to each output that is a table
        --label-column COLUMN   the labels, which are then no value
        --missing               empty and NaN cells are missing values
        --delimiter CHAR        one of , ; | : space tab
        --decimal CHAR          the decimal mark, a point or a comma
        --header yes|no         whether the first row holds headings
        --index-column yes|no   whether the first column only names the rows
        --width N               LIBSVM: the number of features
        --zero-based yes|no     LIBSVM: whether features count from 0
      """;

  private static final String LEARNING =
      """

      Learning:
        --atoms K               the number of atoms; for jsdl, to start from
        --init MODEL            start from its atoms, and keep its preparation
        --start data|dct|random|svd
                                default: data; jsdl takes svd (default) or data
        --iterations N          the cap on iterations, or for online on passes
        --tolerance T           stop at this relative change of the objective
        --time-budget SECONDS   stop after this long, with the model so far
        --seed N                fixes every random choice; default: 0
        --replace-atoms yes|no  replace unused and repeated atoms; default: yes
        --mu M                  simco: the weight of the coefficients; default: 0.05
        --inner-iterations N    simco: gradient steps after each coding; default: 1
        --gradient scaled|plain
                                simco: default: scaled; plain is the paper's
        --exact                 ksvd: exact singular vectors, not approximate ones
        --batch-size N          online: signals between updates; default: 512
        --forgetting P          online: signal t weighs t to this power; default: 4
        --non-negative-atoms    online: no value of an atom below 0
        --lambda L              the weight of the penalty
        --lambda-fraction F     jsdl: lambda as a share of its most; default: 0.001
        --keep-atoms N          jsdl: find the lambda that leaves this many atoms
        --penalty P             l21, l21-2 (default), l2p, mcp or scad; also l2p:0.8
        --layers LIST           jsdl: the atoms of each layer, as in 300,150,50
        --activation linear|tanh|leaky-relu
                                jsdl: between layers; default: linear
        --last-layer joint|lasso
                                jsdl: default: joint

      Coding, except for jsdl:
        --coder omp|ormp|sp|lasso
                                default: omp; lasso for online or with --lambda
        --sparsity S            the most atoms in a code; default: a tenth of the values
        --max-residual E        stop a code at this norm of the residual
        --non-negative          omp, lasso: no coefficient below 0
        --solver active-set|admm
                                lasso: how it is solved; default: active-set

      Preparation, which the model repeats:
        --scale F               multiply each value, by 0.5 or 1/255, say
        --standardise           then give each column mean 0 and deviation 1
        --centre                then remove each signal's mean
        --unit-norm             then give each signal unit norm
      """;

  private static final String PATCHES =
      """

      Patches:
        --stride N              pixels between patches: 1 (default) is best, more is faster
        --patch-size N          the side of a patch; default: 8
        --atoms K               the number of atoms
        --iterations N          the iterations of learning
        --seed N                fixes every random choice; default: 0
      """;

  private static final String COMMON =
      """

      Every command:
        --threads N             default: all cores; never changes a result
        --help                  show this page
      """;

  private static final String LEARN =
      page(
          """
              Usage: sparrow learn DATA... -o MODEL --atoms K

              Learn a dictionary from signals, one in each row.
              jsdl and online stream DATA. jsdl also takes several files, and summaries.

              Files and method:
                -o FILE                 the model, an .npz file
                --method simco|ksvd|mod|online|jsdl
                                        default: simco; jsdl with --layers or --penalty
                --mask FILE             of the input's shape; non-zero means observed
                --state-out FILE        online: save the run
                --resume FILE           online: go on with a saved run and its settings
                --summary-out FILE      jsdl: save the summary, which serves as DATA
              """
              + LEARNING
              + TABLES,
          "learn patches.npy -o model.npz --atoms 256 --sparsity 8 --centre");

  private static final String ENCODE =
      page(
          """
              Usage: sparrow encode MODEL DATA -o CODES

              Code each signal over a model's atoms.
              MODEL may be a plain matrix of atoms. CODES is dense, or SciPy's CSR for .npz.

              Outputs:
                -o FILE                 the output, in the format of its extension
                --residuals FILE        write each row's residual norm
                --float32               write single precision

              Coding:
                --coder omp|ormp|sp|somp|lasso|joint
                                        default: the model's own, and omp for a matrix
                --sparsity S            the most atoms in a code; default: a tenth of the values
                --max-residual E        stop a code at this norm of the residual
                --lambda L              the weight of the penalty
                --penalty P             l21, l21-2 (default), l2p, mcp or scad; also l2p:0.8
                --non-negative          omp, lasso: no coefficient below 0
                --solver active-set|admm
                                        lasso: how it is solved; default: active-set
                --max-iterations N      lasso, joint: the cap on the work for a code
                --group-size N          somp, joint: rows in a group; default: the whole file
                --mask FILE             of the input's shape; non-zero means observed
              """
              + TABLES,
          "encode model.npz signals.npy -o codes.npz --sparsity 4");

  private static final String DECODE =
      page(
          """
              Usage: sparrow decode MODEL CODES -o DATA

              Turn codes back into signals.
              It undoes --scale and --standardise; a code holds no signal's own mean or norm.

              Outputs:
                -o FILE                 the output, in the format of its extension
                --float32               write single precision
              """
              + TABLES,
          "decode model.npz codes.npz -o signals.csv");

  private static final String DENOISE =
      page(
          """
              Usage: sparrow denoise IMAGE -o OUT

              Remove Gaussian noise from a grey or colour image.
              Sigma is in the image's own units, 0 to 255 for 8 bits.

              Denoising:
                -o FILE                 the output, in the format of its extension
                --sigma S               the deviation of the noise; default: an estimate
                --method simco|ksvd|mod|dct
                                        default: simco; dct learns nothing
                --clean IMAGE           the original, against which PSNR is measured
                --add-noise S           take IMAGE as the original, and add this noise
                --noisy-out FILE        write the image with its added noise
                --model-out FILE        save the dictionary that was learned
              """
              + PATCHES,
          "denoise camera.png -o denoised.png --add-noise 25 --seed 1");

  private static final String INPAINT =
      page(
          """
              Usage: sparrow inpaint IMAGE --mask MASK -o OUT

              Fill in the missing pixels of a grey or colour image.
              MASK is an image of the same size, black where a pixel is missing.

              Inpainting:
                -o FILE                 the output, in the format of its extension
                --mask FILE             of the input's shape; non-zero means observed
                --clean IMAGE           the original, against which PSNR is measured
              """
              + PATCHES,
          "inpaint scratched.png --mask mask.png -o mended.png");

  private static final String TRAIN =
      page(
          """
              Usage: sparrow train DATA --labels LABELS -o MODEL

              Learn a dictionary and a classifier on its codes.
              Cross-validation picks from a list of values, such as --c 1,10,100, for any of
              --atoms --lambda --lambda-fraction --keep-atoms --sparsity --mu --alpha --beta
              --c --gamma --relative-gamma --degree.

              Files and method:
                -o FILE                 the model, an .npz file
                --labels FILE           a label for each signal
                --method jsdl|simco|ksvd|mod|online|none
                                        default: jsdl; none classifies signals

              Classifying:
                --classifier svm|nn|src|lc-ksvd
                                        default: svm
                --unit-norm-codes       give each code unit norm
                --kernel rbf|poly|linear
                                        svm: default: rbf
                --c C                   svm: the cost of an error; default: 10
                --gamma G               rbf, poly: default: 1 / (values x variance)
                --relative-gamma F      rbf, poly: gamma as a multiple of its default
                --degree N              poly: default: 3
                --alpha A               lc-ksvd: label consistency; default: 0.1; 0 is D-KSVD
                --beta B                lc-ksvd: the weight of errors; default: 1
                --folds N               for cross-validation; default: 5
              """
              + LEARNING
              + TABLES,
          "train digits.npy --labels digits.txt -o model.npz --atoms 30,50 --c 1,10");

  private static final String PREDICT =
      page(
          """
              Usage: sparrow predict MODEL DATA -o LABELS

              Give each signal a label.
              With the true labels, from --labels, --label-column or LIBSVM, it prints the accuracy.

              Files:
                -o FILE                 the output, in the format of its extension
                --labels FILE           a label for each signal
              """
              + TABLES,
          "predict model.npz test.npy -o answers.txt --labels truth.txt");

  private static final String INSPECT =
      page(
          """
              Usage: sparrow inspect MODEL

              Describe a model, a classifier, a summary, a matrix or an image.

              Outputs:
                --atoms-out MATRIX      write the atoms, one in each row
                --float32               write single precision
                --mosaic PNG            draw the atoms
                --tile W,H              the width and height of an atom in the mosaic
              """
              + TABLES,
          "inspect model.npz --mosaic atoms.png");

  private static final String INFO =
      page(
          """
              Usage: sparrow info

              Show the backend, its width in bits, and why it was chosen.
              """,
          "info");

  private static final String BENCH =
      page(
          """
              Usage: sparrow bench

              Measure this machine on one thread, in about ten seconds.
              """,
          "bench");

  private Help() {}

  /** The page of a command, or the list of commands for any other word. */
  static String of(String command) {
    return switch (command) {
      case "learn" -> LEARN;
      case "encode" -> ENCODE;
      case "decode" -> DECODE;
      case "denoise" -> DENOISE;
      case "inpaint" -> INPAINT;
      case "train" -> TRAIN;
      case "predict" -> PREDICT;
      case "inspect" -> INSPECT;
      case "info" -> INFO;
      case "bench" -> BENCH;
      default -> overview();
    };
  }

  private static String page(String text, String example) {
    return text + COMMON + "\nExample:\n  " + LAUNCH + " \\\n    " + example + "\n";
  }

  private static String overview() {
    StringBuilder text = new StringBuilder("Usage: " + LAUNCH + " COMMAND ...\n\n");
    for (String name : COMMANDS) {
      String summary = of(name).split("\n")[2];
      text.append("  ").append(name).append(" ".repeat(9 - name.length()));
      text.append(summary).append("\n");
    }
    return text
        + "\nCOMMAND --help lists its flags, with an example. --version gives the version.\n";
  }
}
