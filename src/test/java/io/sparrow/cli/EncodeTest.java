package io.sparrow.cli;

import static io.sparrow.testing.Matrices.assertClose;
import static io.sparrow.testing.Matrices.gaussian;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.coding.Codes;
import io.sparrow.coding.Dictionary;
import io.sparrow.coding.JointCoder;
import io.sparrow.coding.Lasso;
import io.sparrow.coding.Model;
import io.sparrow.coding.Omp;
import io.sparrow.coding.Ormp;
import io.sparrow.coding.Penalty;
import io.sparrow.coding.Preparation;
import io.sparrow.coding.SimultaneousOmp;
import io.sparrow.coding.SubspacePursuit;
import io.sparrow.linalg.Matrix;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EncodeTest extends CommandTestBase {
  private Matrix signals;
  private Dictionary atoms;

  @BeforeEach
  void writeFiles() throws IOException {
    signals = write("x.npy", gaussian(new Random(1), 40, 8));
    atoms = Dictionary.of(write("d.csv", gaussian(new Random(2), 14, 8)));
    write("eye.npy", Matrix.identity(3));
  }

  private void assertCodes(String modelAndFlags, Codes expected) throws IOException {
    ok("encode " + modelAndFlags + " x.npy -o c.npy --residuals r.npy");
    assertClose(expected.toDense(), read("c.npy"), 0);
    assertEquals(expected.residualNorm(39), read("r.npy").get(39, 0));
  }

  @Test
  void flagsReachEveryCoder() throws IOException {
    assertCodes("d.csv", Omp.builder(atoms).build().encode(signals));
    assertCodes(
        "d.csv --max-residual 1", Omp.builder(atoms).maxResidual(1).build().encode(signals));
    assertCodes(
        "d.csv --sparsity 3 --non-negative",
        Omp.builder(atoms).sparsity(3).nonNegative(true).build().encode(signals));
    assertCodes(
        "d.csv --coder ormp --sparsity 3", Ormp.builder(atoms).sparsity(3).build().encode(signals));
    assertCodes(
        "d.csv --coder sp --sparsity 3",
        SubspacePursuit.builder(atoms).sparsity(3).build().encode(signals));
    assertCodes(
        "d.csv --coder somp --sparsity 3",
        SimultaneousOmp.builder(atoms).sparsity(3).build().encode(signals));
    assertCodes("d.csv --lambda 2", Lasso.builder(atoms).lambda(2).build().encode(signals));
    assertCodes(
        "d.csv --coder lasso --lambda 2 --solver admm",
        Lasso.builder(atoms).lambda(2).solver(Lasso.Solver.ADMM).build().encode(signals));
    assertCodes(
        "d.csv --coder joint --lambda 9 --penalty l21",
        JointCoder.builder(atoms).lambda(9).penalty(Penalty.l21()).build().encode(signals));
  }

  @Test
  void aFlagLeavesTheOtherSavedSettingsAsTheyAre() throws IOException {
    Omp.Builder omp = Omp.builder(atoms).sparsity(Integer.MAX_VALUE).maxRmsResidual(0.5);
    Model.of(Preparation.none(), omp.build()).save(file("omp.npz"));
    assertCodes("omp.npz --sparsity 3", omp.sparsity(3).build().encode(signals));
    assertCodes(
        "omp.npz --max-residual 0.1", Omp.builder(atoms).maxResidual(0.1).build().encode(signals));

    Lasso.Builder lasso =
        Lasso.builder(atoms).solver(Lasso.Solver.ADMM).tolerance(1e-2).maxIterations(15);
    Model.of(Preparation.none(), lasso.build()).save(file("lasso.npz"));
    assertCodes("lasso.npz --lambda 2", lasso.lambda(2).build().encode(signals));
    assertCodes(
        "lasso.npz --lambda 2 --solver active-set",
        lasso.solver(Lasso.Solver.ACTIVE_SET).build().encode(signals));
  }

  @Test
  void aFlagAloneAdjustsTheModelsOwnCoder() throws IOException {
    Preparation centred = Preparation.none().centred();
    Matrix prepared = centred.apply(signals);
    Model.of(centred, Ormp.builder(atoms).sparsity(2).build()).save(file("ormp.npz"));
    assertCodes("ormp.npz", Ormp.builder(atoms).sparsity(2).build().encode(prepared));
    assertCodes("ormp.npz --sparsity 4", Ormp.builder(atoms).sparsity(4).build().encode(prepared));
    assertCodes(
        "ormp.npz --max-residual 0.5",
        Ormp.builder(atoms).maxResidual(0.5).build().encode(prepared));
    assertCodes(
        "ormp.npz --coder somp",
        SimultaneousOmp.builder(atoms).sparsity(2).build().encode(prepared));
    Model.of(centred, Lasso.builder(atoms).lambda(1).nonNegative(true).build())
        .save(file("lasso.npz"));
    assertCodes(
        "lasso.npz --lambda 2",
        Lasso.builder(atoms).lambda(2).nonNegative(true).build().encode(prepared));

    ok("learn x.npy -o jsdl.npz --method jsdl --layers 6,4 --lambda 2 --penalty scad --centre");
    Model jsdl = Model.load(file("jsdl.npz"));
    assertCodes("jsdl.npz", jsdl.coder().encode(signals));
    assertCodes("jsdl.npz --coder joint", JointCoder.builder(jsdl).build().encode(signals));
    assertCodes("jsdl.npz --lambda 3", JointCoder.builder(jsdl).lambda(3).build().encode(signals));
  }

  @Test
  void groupsAreCodedApart() throws IOException {
    ok("encode d.csv x.npy -o c.npy --coder somp --sparsity 2 --group-size 25");
    Codes last =
        SimultaneousOmp.builder(atoms).sparsity(2).build().encode(signals.rowRange(25, 40));
    assertClose(last.toDense(), read("c.npy").rowRange(25, 40), 0);
  }

  @Test
  void everyFormatOfCodesDecodesToTheSignals() throws IOException {
    for (String codes : List.of("c.npy", "c.npz", "c.csv", "c.tsv.gz", "c.svm")) {
      ok("encode d.csv x.npy --sparsity 8 -o " + codes);
      ok("decode d.csv " + codes + " -o back.npy");
      assertClose(signals, read("back.npy"), 1e-9);
    }
    ok("encode d.csv x.npy --sparsity 8 -o single.npy --float32");
    double[] rounded = Arrays.stream(read("c.npy").array()).map(value -> (float) value).toArray();
    assertClose(Matrix.wrap(rounded, 40, 14), read("single.npy"), 0);
  }

  @Test
  void sparseCodesThatLeaveTheLastAtomUnusedDecode() throws IOException {
    write("row.npy", Matrix.ofRows(new double[] {0, 2, 0}));
    ok("encode eye.npy row.npy -o c.svm");
    ok("decode eye.npy c.svm -o back.npy");
    assertClose(read("row.npy"), read("back.npy"), 0);
  }

  @Test
  void idsAndMissingCellsGoThroughRowByRow() throws IOException {
    write("t.csv", "when;note;a;b;c\n=1+1;hot;3,5;4;\nnoon;;;;\ndusk;ok;1;NaN;-2\n");
    Run run =
        ok(
            "encode eye.npy t.csv --columns a,b,c --id-column when --missing -o c.csv --residuals r.csv");
    assertEquals(List.of("when,residual", "'=1+1,3.5", "noon,0.0", "dusk,1.0"), lines("r.csv"));
    assertTrue(run.err().contains("1 of 3 signals have no observed value"));
    ok("decode eye.npy c.csv --id-column when -o back.csv");
    assertEquals(
        List.of(
            "when,value0,value1,value2",
            "'=1+1,0.0,4.0,0.0",
            "noon,0.0,0.0,0.0",
            "dusk,0.0,0.0,-2.0"),
        lines("back.csv"));
    assertFails(1, "--missing", "encode eye.npy t.csv --columns a,b,c -o c.csv");
  }

  @Test
  void aMaskHidesValuesAndAnyOtherNanIsRefused() throws IOException {
    write("t.npy", Matrix.ofRows(new double[] {9, 2, 1}, new double[] {1, Double.NaN, 3}));
    write("mask.csv", "0,1,1\n1,0,1\n");
    ok("encode eye.npy t.npy --mask mask.csv -o c.csv");
    assertEquals(List.of("0.0,2.0,0.0", "0.0,0.0,3.0"), lines("c.csv"));
    write("mask.csv", "0,1,1\n1,1,1\n");
    assertFails(
        1, "t.npy: the value at row 1, column 1", "encode eye.npy t.npy --mask mask.csv -o c.csv");
    assertFails(1, "is missing", "decode eye.npy t.npy --missing -o c.csv");
  }

  @Test
  void tableFlagsSettleAnAmbiguousTableOfAtomsToo() throws IOException {
    write("atoms.csv", "5,0\n0,5\n");
    write("t.csv", "10,5\n5,15\n");
    assertFails(1, "--delimiter", "encode atoms.csv t.csv -o c.csv");
    ok("encode atoms.csv t.csv -o c.csv --delimiter , --sparsity 2");
    assertClose(Matrix.ofRows(new double[] {2, 1}, new double[] {1, 3}), read("c.csv"), 1e-15);
    write("t.tsv", "7\t400\t500\n8\t1,5\t2\n9\t3\t4\n");
    ok(
        "inspect t.tsv --delimiter tab --decimal , --header yes --index-column yes --atoms-out c.csv");
    assertEquals(List.of("1.5,2.0", "3.0,4.0"), lines("c.csv"));
    write("t.svm", "1 1:5\n");
    ok("inspect t.svm --width 3 --zero-based yes --atoms-out c.csv");
    assertEquals(List.of("0.0,5.0,0.0"), lines("c.csv"));
  }

  @Test
  void blocksAndThreadsChangeNothingAndRowsCountFromTheTop() throws IOException {
    Matrix many = write("many.npy", gaussian(new Random(3), 45_000, 8));
    ok("encode d.csv many.npy -o one.npz --sparsity 2 --threads 1");
    ok("encode d.csv many.npy -o three.npz --sparsity 2 --threads 3");
    assertSameBytes("one.npz", "three.npz");
    assertClose(Omp.builder(atoms).sparsity(2).build().encode(many).toDense(), read("one.npz"), 0);
    many.set(44_000, 5, Double.POSITIVE_INFINITY);
    write("many.npy", many);
    assertFails(1, "row 44000, column 5", "encode d.csv many.npy -o one.npz --threads 1");
  }

  @Test
  void noSignalsGiveNoCodes() throws IOException {
    write("none.npy", Matrix.zeros(0, 8));
    assertEquals(0, ok("encode d.csv none.npy -o c.npy").number("signals"));
    assertEquals(14, read("c.npy").columns());
  }

  @Test
  void reachingTheCapIsReported() {
    Run run = ok("encode d.csv x.npy -o c.npy --coder lasso --max-iterations 1");
    assertEquals(40, run.number("capped"));
    assertTrue(run.err().contains("40 of 40 codes reached the iteration cap"));
  }
}
