package io.sparrow.experiments;

/** Accuracies in % from Miao et al., "Joint Sparse Regularization for Dictionary Learning". */
final class Published {
  private Published() {}

  /** Table 2, without the AR faces and SDL. */
  static Table comparison() {
    return table(
        new String[] {"SVM poly", "SVM RBF", "NN", "SRC", "LC-KSVD", "D-KSVD", "JSDL"},
        new double[][] {
          {93.32, 94.06, 95.31, 96.55, 93.30, 93.60, 96.21},
          {96.31, 96.97, 94.81, 97.01, 92.70, 92.20, 96.70},
          {86.39, 89.62, 82.33, 81.22, 48.66, 50.01, 88.22},
          {83.38, 85.42, 83.24, 84.21, 87.70, 87.70, 88.65},
          {75.99, 77.39, 73.61, 78.91, 80.65, 81.20, 81.54},
          {62.71, 67.38, 65.57, 66.71, 75.40, 75.40, 76.22},
          {92.35, 94.01, 90.70, 96.10, 94.48, 93.58, 97.31}
        });
  }

  /** Table 5, and then Table 4 without DBN and SAA. M-JSDL is 300-150-50 again. */
  static Table layers() {
    return table(
        new String[] {"50", "300", "300-150", "300-150-50", "DDL", "M-JSDL"},
        new double[][] {
          {94.31, 94.64, 95.97, 96.01, 98.64, 98.67},
          {93.22, 96.76, 97.03, 98.72, 97.28, 97.01},
          {85.53, 85.98, 86.01, 87.34, 90.34, 91.21},
          {84.78, 84.21, 85.46, 87.12, 92.38, 90.41},
          {90.10, 90.67, 91.22, 94.56, 86.17, 87.06},
          {73.65, 74.34, 74.92, 76.03, 63.85, 65.37}
        });
  }

  private static Table table(String[] columns, double[][] rows) {
    Table table = new Table("Accuracy in %, the paper", "Data");
    Digits[] digits = Digits.values();
    for (int row = 0; row < rows.length; row++) {
      for (int column = 0; column < columns.length; column++) {
        String data = row < digits.length ? digits[row].title : Faces.TITLE;
        table.put(data, columns[column], rows[row][column]);
      }
    }
    return table;
  }
}
