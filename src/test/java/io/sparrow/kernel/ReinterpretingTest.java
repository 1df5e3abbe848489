package io.sparrow.kernel;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.kernel.dispatch.Dispatch;
import io.sparrow.kernel.dispatch.KernelFamily;
import io.sparrow.kernel.dispatch.Trainer;
import io.sparrow.kernel.lanes.LanePursuit;
import io.sparrow.kernel.pursuit.FloatPursuit;
import io.sparrow.kernel.pursuit.Pursuit;
import io.sparrow.testing.ChildJvm;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** C2 counts a trap in the API's shared code once for each time that a kernel reinterprets. */
class ReinterpretingTest {
  /** The flags make the traps certain, and their number too high. By default both are rare. */
  @Test
  void thePursuitsCompileAfterTooManyTraps() throws Exception {
    List<String> flags =
        List.of(ChildJvm.SIMD, "-Xbatch", "-XX:-TieredCompilation", "-XX:PerMethodTrapLimit=16");
    ChildJvm.run(flags, ReinterpretingTest.class);
  }

  /** C2 compiles the shared code for doubles, and the floats then surprise it. */
  public static void main(String[] arguments) {
    assertTrue(Dispatch.VECTOR);
    List.of(Pursuit.FAMILY, FloatPursuit.FAMILY, LanePursuit.FAMILY).forEach(KernelFamily::enrol);
    assertTrue(Trainer.train(TimeUnit.MINUTES.toNanos(2)), "a kernel never stopped allocating");
  }
}
