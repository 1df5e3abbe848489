package io.sparrow.testing;

import io.sparrow.kernel.dispatch.KernelFamily;
import org.junit.jupiter.api.extension.Extension;

/**
 * JUnit loads this before any test. Most tests would otherwise end on the plain kernels that a
 * program starts with, and never try the vector ones.
 */
public final class VectorForms implements Extension {
  public VectorForms() {
    KernelFamily.startOnVectorForms();
  }
}
