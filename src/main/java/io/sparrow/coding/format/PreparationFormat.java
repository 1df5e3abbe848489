package io.sparrow.coding.format;

import io.sparrow.coding.Preparation;
import io.sparrow.io.archive.Archive;
import java.io.IOException;

/** The entries of a preparation. */
public final class PreparationFormat {
  private PreparationFormat() {}

  public static void write(Preparation preparation, Archive archive) {
    archive.put("scale", preparation.scale());
    archive.put("centred", preparation.isCentred() ? 1 : 0);
    archive.put("unit_norm", preparation.isUnitNorm() ? 1 : 0);
    if (preparation.isStandardised()) {
      archive.put("column_means", preparation.means());
      archive.put("column_deviations", preparation.deviations());
    }
  }

  public static Preparation read(Archive archive) throws IOException {
    Preparation read = Preparation.none();
    read = archive.integer("centred") == 0 ? read : read.centred();
    read = archive.integer("unit_norm") == 0 ? read : read.unitNorm();
    read = read.scaled(archive.number("scale"));
    return archive.has("column_means")
        ? read.standardised(archive.doubles("column_means"), archive.doubles("column_deviations"))
        : read;
  }
}
