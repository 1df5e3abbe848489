package io.sparrow.cli;

import io.sparrow.io.internal.FileErrors;
import io.sparrow.io.internal.OutputFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The files that a command writes. Each is drafted in a hidden folder beside its place, and all
 * move into place once the command has succeeded. A failure or Ctrl-C removes the folders.
 */
final class Outputs implements Runnable {
  private final List<Output> outputs = new ArrayList<>();
  private Thread shutdownHook;
  private boolean interrupted;

  private static final class Output {
    String flag;
    Path named;
    Path target;
    Path draft;
  }

  /** Checks now that a file can be written later. */
  synchronized void add(String flag, Path file, List<Path> inputs) throws IOException {
    if (shutdownHook == null) {
      shutdownHook = new Thread(this);
      Runtime.getRuntime().addShutdownHook(shutdownHook);
    }
    try {
      Output output = new Output();
      output.flag = flag;
      output.named = file;
      output.target = OutputFile.target(file);
      for (Path input : inputs) {
        if (Files.exists(file) && Files.exists(input) && Files.isSameFile(file, input)) {
          throw new IOException("it is an input, which " + flag + " would replace");
        }
      }
      for (Output other : outputs) {
        if (other.target.equals(output.target)) {
          throw new IOException("both " + other.flag + " and " + flag + " name it");
        }
      }
      String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
      Path folder = Files.createDirectory(output.target.resolveSibling(".sparrow-" + unique));
      output.draft = folder.resolve(file.getFileName());
      outputs.add(output);
      Files.createFile(output.draft);
    } catch (IOException e) {
      throw FileErrors.naming(file, e);
    }
  }

  /** Where to write the file that a flag names; null if it names none. */
  Path draft(String flag) {
    for (Output output : outputs) {
      if (output.flag.equals(flag)) {
        return output.draft;
      }
    }
    return null;
  }

  /** Restates a message about a draft with the name that the user gave. */
  String rename(String message) {
    for (Output output : outputs) {
      message = message.replace(output.draft.toString(), output.named.toString());
    }
    return message;
  }

  synchronized void commit() throws IOException {
    for (Output output : outputs) {
      try {
        OutputFile.move(output.draft, output.target);
      } catch (IOException e) {
        throw FileErrors.naming(output.named, e);
      }
    }
  }

  /** Whether the JVM is shutting down, which makes the command fail through no fault of its own. */
  synchronized boolean interrupted() {
    return interrupted;
  }

  @Override
  public synchronized void run() {
    interrupted = true;
    removeDrafts();
  }

  synchronized void close() {
    removeDrafts();
    try {
      if (shutdownHook != null) {
        Runtime.getRuntime().removeShutdownHook(shutdownHook);
      }
    } catch (IllegalStateException shuttingDown) {
      interrupted = true;
    }
  }

  private void removeDrafts() {
    for (Output output : outputs) {
      File folder = output.draft.getParent().toFile();
      // After Ctrl-C the command still runs, and may add a file meanwhile.
      for (int attempt = 0; attempt < 3 && !folder.delete(); attempt++) {
        File[] files = folder.listFiles();
        for (int i = 0; files != null && i < files.length; i++) {
          files[i].delete();
        }
      }
    }
  }
}
