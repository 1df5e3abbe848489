package io.sparrow.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.sparrow.io.ReadOptionException.Option;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadOptionExceptionTest {
  @Test
  void optionsAreKeptApartFromTheTextOfTheFile(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a.csv"), "withHeader,400,410\n1.5,2,3\n4,5,6\n");
    var failure = assertThrows(ReadOptionException.class, () -> MatrixFiles.read(file));
    String doubt = file + ": line 1: \"withHeader,400,410\" may be headings or values; pass ";
    assertEquals(doubt + "withHeader(true) or withHeader(false)", failure.getMessage());
    assertEquals(doubt + "true or false", failure.message(option -> option.value().toString()));
    assertEquals(
        List.of(new Option("header", true), new Option("header", false)), failure.options());
  }
}
