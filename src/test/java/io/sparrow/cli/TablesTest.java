package io.sparrow.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.classify.Classifier;
import io.sparrow.coding.Model;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tables that read without fault, yet are not what their user thinks. */
class TablesTest extends CommandTestBase {
  private static final String TABLE = "a,b,c\n9,1,0\n9,0,4\n9,2,0\n9,0,3\n";
  private static final String ADVICE = "pass --columns a,b,c";

  @BeforeEach
  void writeTables() throws IOException {
    write("table.csv", TABLE);
    write("swapped.csv", "b,A,c\n1,2,3\n");
    write("labels.txt", "oak\nelm\noak\nelm\n");
  }

  @Test
  void aModelSavedAgainFromJavaStillChecksTheOrderOfColumns() throws IOException {
    ok("learn table.csv --atoms 1 -o model.npz");
    Model.load(file("model.npz")).save(file("again.npz"));
    assertFails(1, ADVICE, "encode again.npz swapped.csv -o codes.npy");
    assertFails(1, ADVICE, "learn swapped.csv --init again.npz -o next.npz");
    ok("encode again.npz swapped.csv -o codes.npy --columns a,b,c");
  }

  @Test
  void soDoesAClassifier() throws IOException {
    ok("train table.csv --labels labels.txt --method none -o model.npz");
    Classifier.load(file("model.npz")).save(file("again.npz"));
    assertFails(1, ADVICE, "predict again.npz swapped.csv -o answers.txt");
  }

  @Test
  void soDoesARunThatWentOnWithoutHeadings() throws IOException {
    write("plain.npy", read("table.csv"));
    ok("learn table.csv --method online --atoms 1 --state-out run.npz");
    ok("learn plain.npy --resume run.npz --state-out run.npz -o model.npz");
    assertFails(1, ADVICE, "learn swapped.csv --resume run.npz -o next.npz");
    assertFails(1, ADVICE, "encode model.npz swapped.csv -o codes.npy");
  }

  @Test
  void tablesThatAreLearnedTogetherMustAgree() throws IOException {
    assertFails(1, ADVICE, "learn table.csv swapped.csv --method jsdl --atoms 1 -o model.npz");
  }

  @Test
  void aRowOfTotalsGetsAWarning() throws IOException {
    write("totals.csv", TABLE + "36,3,7\n");
    assertTrue(ok("inspect totals.csv").err().contains("its last row is the sum"));
    write("nearly.csv", TABLE + "36,3,8\n");
    assertFalse(ok("inspect nearly.csv").err().contains("sum"));
  }

  @Test
  void aTrueLabelInAnotherSpellingGetsAWarning() throws IOException {
    ok("train table.csv --labels labels.txt --method none --classifier nn -o model.npz");
    assertFalse(ok("predict model.npz table.csv --labels labels.txt").err().contains("label"));
    write("truth.txt", "oak\nElm\noak\nelm\n");
    Run run = ok("predict model.npz table.csv --labels truth.txt");
    assertEquals(0.75, run.number("accuracy"));
    assertTrue(run.err().contains("\"Elm\""), run.err());
  }
}
