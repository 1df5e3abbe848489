package io.sparrow.cli;

import io.sparrow.io.ReadOptionException;
import io.sparrow.kernel.dispatch.KernelFamily;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;

/** The command line: picks a command, and turns each failure into one line and an exit status. */
public final class Main {
  private static final int BAD_INPUT = 1;
  private static final int BAD_USAGE = 2;

  private Main() {}

  /** Exits with 0 on success, 1 on bad input and 2 on bad usage. */
  public static void main(String[] words) {
    if (words.length > 0 && !words[0].equals("bench")) {
      startOnScalarKernels();
    }
    System.exit(run(words, new Terminal(System.out, System.err, System.console() != null)));
  }

  /** A short job then ends before the vector kernels are compiled, and never waits for them. */
  private static void startOnScalarKernels() {
    KernelFamily.startScalar();
    Thread trainer = new Thread(KernelFamily::handOver, "sparrow-warm-up");
    trainer.setDaemon(true);
    trainer.start();
  }

  static int run(String[] words, Terminal terminal) {
    String first = words.length == 0 ? "" : words[0];
    boolean help = List.of("help", "--help", "-h").contains(first);
    Command command = command(first);
    if (help) {
      terminal.out.print(Help.of(words.length > 1 ? words[1] : ""));
    } else if (command != null) {
      if (!List.of(words).contains("--help") && !List.of(words).contains("-h")) {
        command.terminal = terminal;
        return run(command, words);
      }
      terminal.out.print(Help.of(first));
    } else if (first.equals("--version")) {
      terminal.out.println("version: " + version());
    } else {
      String fault = first.isEmpty() ? "a command is needed" : first + " is no command";
      terminal.say(
          fault + ", expected one of " + String.join(", ", Help.COMMANDS) + "; see --help");
      return BAD_USAGE;
    }
    return 0;
  }

  private static Command command(String name) {
    return switch (name) {
      case "learn" -> new Learn();
      case "encode" -> new Encode();
      case "decode" -> new Decode();
      case "denoise" -> new Denoise();
      case "inpaint" -> new Inpaint();
      case "train" -> new Train();
      case "predict" -> new Predict();
      case "inspect" -> new Inspect();
      case "info" -> new Info();
      case "bench" -> new Bench();
      default -> null;
    };
  }

  private static int run(Command command, String[] words) {
    int status = BAD_INPUT;
    String message;
    try {
      command.execute(words);
      return 0;
    } catch (UsageException e) {
      status = BAD_USAGE;
      message = e.getMessage();
    } catch (IllegalArgumentException e) {
      status = command.subject == null ? BAD_USAGE : BAD_INPUT;
      message =
          (status == BAD_USAGE ? "" : command.subject + ": ") + withFlag(command, e.getMessage());
    } catch (ReadOptionException e) {
      message = e.message(Main::asFlag);
    } catch (IOException e) {
      message = e.getMessage();
    } catch (UncheckedIOException | ExceptionInInitializerError e) {
      message = e.getCause().getMessage();
    } catch (OutOfMemoryError e) {
      String about = command.subject == null ? words[0] : command.subject.toString();
      message = about + ": " + tooLarge(command.bytesNeeded);
    } catch (RuntimeException e) {
      message = "a fault in Sparrow itself: " + e;
    } finally {
      command.outputs.close();
    }
    if (!command.outputs.interrupted()) {
      command.terminal.say(command.outputs.rename(String.valueOf(message)));
    }
    return status;
  }

  /** The library's messages start with the setting, such as keepAtoms for --keep-atoms. */
  private static String withFlag(Command command, String message) {
    String setting = String.valueOf(message).split(" is ", 2)[0];
    String spelling = "--" + setting.replaceAll("[A-Z](?=[a-z])", "-$0").toLowerCase(Locale.ROOT);
    return command.args.accepts(spelling)
        ? spelling + message.substring(setting.length())
        : message;
  }

  private static String asFlag(ReadOptionException.Option option) {
    String flag = "--" + option.name().replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
    if (option.value() instanceof Boolean yes) {
      return flag + (yes ? " yes" : " no");
    }
    if (option.value() instanceof Character mark) {
      return flag + (mark == '.' || mark == ',' ? " " + mark : " '" + mark + "'");
    }
    return flag;
  }

  private static String tooLarge(double bytes) {
    long heap = Runtime.getRuntime().maxMemory() >> 20;
    long needed = (long) bytes >> 20;
    String need =
        needed > heap ? "about " + needed + " MB and the heap is " : "more than the heap of ";
    long advised = Math.max(2 * heap, needed + needed / 2);
    return "the job needs " + need + heap + " MB; try java -Xmx" + advised + "m";
  }

  static String version() {
    String version = Main.class.getPackage().getImplementationVersion();
    Module module = Main.class.getModule();
    if (version == null && module.isNamed()) {
      version = module.getDescriptor().rawVersion().orElse(null);
    }
    return version == null ? "unpackaged" : version;
  }
}
