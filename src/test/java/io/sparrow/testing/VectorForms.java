package io.sparrow.testing;

import io.sparrow.kernel.AllKernels;
import io.sparrow.kernel.dispatch.KernelFamily;
import io.sparrow.kernel.dispatch.Trainer;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.extension.Extension;

/**
 * JUnit loads this before any test. Most tests would otherwise end on the plain kernels that a
 * program starts with, and never try the vector ones.
 */
public final class VectorForms implements Extension {
  public VectorForms() {
    KernelFamily.startOnVectorForms();
    // As in a program, the drills then shape the compiled code, and not the order of the tests.
    if (Boolean.getBoolean("train.first")) {
      AllKernels.enrol();
      Trainer.train(TimeUnit.MINUTES.toNanos(2));
    }
  }
}
