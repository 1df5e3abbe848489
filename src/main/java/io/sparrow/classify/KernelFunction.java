package io.sparrow.classify;

import io.sparrow.kernel.svm.SvmKernels;

/** An SVM's kernel, with every parameter settled. */
final class KernelFunction {
  final Svm.Kernel kind;
  final double gamma;
  final int degree;
  final double constant;

  KernelFunction(Svm.Kernel kind, double gamma, int degree, double constant) {
    this.kind = kind;
    this.gamma = gamma;
    this.degree = degree;
    this.constant = constant;
  }

  /** Turns a row of products xᵀy into kernel values, given ‖x‖² and each ‖y‖². */
  void apply(double square, double[] squares, double[] row, int at) {
    if (kind == Svm.Kernel.RBF) {
      SvmKernels.ops().gaussian(gamma, square, squares, row, at, squares.length);
    } else if (kind == Svm.Kernel.POLYNOMIAL) {
      SvmKernels.ops().polynomial(gamma, constant, degree, row, at, squares.length);
    }
  }

  /** K(x, x), given ‖x‖². */
  double self(double square) {
    if (kind == Svm.Kernel.POLYNOMIAL) {
      return StrictMath.pow(gamma * square + constant, degree);
    }
    return kind == Svm.Kernel.RBF ? 1 : square;
  }
}
