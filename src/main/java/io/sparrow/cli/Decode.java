package io.sparrow.cli;

import io.sparrow.coding.Coder;
import io.sparrow.coding.Codes;
import io.sparrow.coding.Workspace;
import io.sparrow.linalg.Matrix;
import java.io.IOException;
import java.nio.file.Path;

/** Streams codes back into signals. */
final class Decode extends Command {
  Decode() {
    super(
        "decode MODEL CODES -o DATA",
        "Turn codes back into signals.\nIt undoes --scale and --standardise; a code holds no signal's own mean or norm.",
        "decode model.npz codes.npz -o signals.csv");
    accept("Outputs", Flag.OUTPUT, Flag.FLOAT32);
    Inputs.declare(this);
  }

  @Override
  void run() throws IOException {
    args.require(Flag.OUTPUT);
    Path modelFile = args.operand(0);
    Path codesFile = args.operand(1);
    Inputs inputs = new Inputs(args);
    boolean float32 = args.has(Flag.FLOAT32);
    start("decode", modelFile, Flag.OUTPUT);

    Coder coder = inputs.model(modelFile).coder();
    Workspace workspace = coder.newWorkspace();
    int dimension = coder.dimension();
    try (Signals codes =
            inputs.signals(codesFile, coder.dictionary().atomCount(), modelFile, "atoms");
        RowWriter out =
            new RowWriter(outputs.draft(Flag.OUTPUT), codes, "value", dimension, float32)) {
      subject = codes;
      while (codes.next(codes.blockRows(1, 0))) {
        Matrix block = codes.complete();
        for (int row = 0; row < block.rows(); row++) {
          coder.decodeInto(Codes.ofDense(block.rowRange(row, row + 1)), workspace, out.row);
          out.write(row);
        }
        terminal.progress("signal", codes.count, codes.reader.rows());
      }
      out.finish();
      terminal.result("signals", codes.count);
      terminal.result("dimension", dimension);
    }
  }
}
