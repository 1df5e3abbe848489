import io.sparrow.coding.Penalty;
import io.sparrow.io.MatrixFiles;
import io.sparrow.io.MatrixReader;
import io.sparrow.learning.Jsdl;
import io.sparrow.learning.Online;
import io.sparrow.learning.SignalSource;
import io.sparrow.linalg.Matrix;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;

/** A program against the first release that implements each of its interfaces. It never changes. */
public class Client {
  private static final class SumOfNorms implements Penalty {
    @Override
    public double value(double[] norms, double lambda) {
      return lambda * Arrays.stream(norms).sum();
    }

    @Override
    public void slopesInto(double[] norms, double lambda, double[] slopes) {
      Arrays.fill(slopes, lambda);
    }
  }

  public static void main(String[] arguments) throws IOException {
    Path file = Path.of("signals.npy");
    MatrixFiles.write(file, Matrix.identity(6));
    SignalSource source = () -> MatrixReader.open(file);
    Online.builder().atoms(3).sparsity(1).build().newState().fit(source);
    Jsdl.builder()
        .atoms(3)
        .penalty(new SumOfNorms())
        .listener((iteration, objective) -> System.out.println(objective))
        .build()
        .fit(() -> MatrixReader.open(file));
  }
}
