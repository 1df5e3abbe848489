package io.sparrow.cli;

import io.sparrow.io.internal.OutputFile;
import io.sparrow.linalg.Parallelism;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * One run of a command. It reads its flags, calls {@link #start}, and then works. A setting that
 * the library refuses is bad usage before the start, and bad input after it.
 */
abstract class Command {
  private static final int MOST_THREADS = 1024;
  private static final int HELP_INDENT = 26;

  final String usage;
  final String summary;
  final List<Flag> flags = new ArrayList<>();
  final Outputs outputs = new Outputs();

  Arguments args;
  Terminal terminal;
  Parallelism parallelism = Parallelism.sequential();

  /** What a refusal by the library is about; null before the start. */
  Object subject;

  /** About how many bytes the job takes, for when the heap runs out. */
  double bytesNeeded;

  private final String example;
  private final StringBuilder flagHelp = new StringBuilder();

  /** The usage has the command's name and then its operands, in capitals. */
  Command(String usage, String summary, String example) {
    this.usage = usage;
    this.summary = summary;
    this.example = example;
  }

  abstract void run() throws IOException;

  /** Declares flags, for the parser and for the help alike. */
  final void accept(String heading, Flag... group) {
    flagHelp.append("\n").append(heading).append(":\n");
    for (Flag flag : group) {
      flags.add(flag);
      String left = "  " + flag + (flag.value == null ? "" : " " + flag.value);
      int gap = HELP_INDENT - left.length();
      flagHelp.append(left).append(gap > 0 ? " ".repeat(gap) : "\n" + " ".repeat(HELP_INDENT));
      flagHelp.append(flag.help).append("\n");
    }
  }

  final String help() {
    return "Usage: sparrow "
        + usage
        + "\n\n"
        + summary
        + "\n"
        + flagHelp
        + "\nExample:\n  "
        + Main.LAUNCH
        + " \\\n    "
        + example
        + "\n";
  }

  final void execute(String[] words) throws IOException {
    args = new Arguments(flags, words);
    checkOperands();
    int threads = args.integer(Flag.THREADS, 1, Runtime.getRuntime().availableProcessors());
    threads = Math.min(threads, MOST_THREADS);
    terminal.checkBackend();
    ExecutorService pool = threads > 1 ? Executors.newFixedThreadPool(threads - 1) : null;
    try {
      parallelism = pool == null ? parallelism : Parallelism.of(pool, threads);
      run();
      outputs.commit();
      terminal.flush();
    } finally {
      if (pool != null) {
        pool.shutdown();
      }
    }
  }

  private void checkOperands() {
    String[] words = usage.split(" ");
    int wanted = 0;
    while (wanted + 1 < words.length && Character.isUpperCase(words[wanted + 1].charAt(0))) {
      wanted++;
    }
    int given = args.operands.size();
    if (given < wanted) {
      throw new UsageException(words[given + 1].replace("...", "") + " is missing: " + usage);
    }
    if (given > wanted && !words[wanted].endsWith("...")) {
      throw new UsageException(args.operands.get(wanted) + " is one word too many: " + usage);
    }
  }

  /** Refuses the flags that the choice has not read, and the outputs that cannot be written. */
  final void start(String choice, Object about, Flag... written) throws IOException {
    for (Flag flag : written) {
      args.has(flag);
    }
    args.refuseUnread(choice);
    subject = about;
    for (Flag flag : written) {
      if (args.has(flag)) {
        outputs.add(flag, Path.of(args.text(flag, "")), args.inputs);
      }
    }
  }

  /** Refuses to save a model under a name that promises another format. */
  final void requireModelNames(Flag... written) {
    for (Flag flag : written) {
      String extension = args.given(flag) ? OutputFile.extension(Path.of(args.text(flag, ""))) : "";
      if (List.of("npy", "csv", "tsv", "txt", "idx", "svm", "png").contains(extension)) {
        throw args.refuse(flag, "an .npz file; inspect --atoms-out writes other formats");
      }
    }
  }
}
