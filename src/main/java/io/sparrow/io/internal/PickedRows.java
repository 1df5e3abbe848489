package io.sparrow.io.internal;

import java.io.IOException;
import java.util.BitSet;

/** Some columns of a file that holds only numbers, with ids and labels made from others. */
final class PickedRows extends Rows {
  private final Rows source;
  private final Selection selection;
  private final int[] picked;
  private final double[] whole;

  PickedRows(Rows source, Hints hints) throws IOException {
    this.source = source;
    resource = source;
    count = source.count;
    labelled = source.labelled;
    selection = new Selection(hints, null, source.columns);
    BitSet leftOut = new BitSet();
    leftOut.set(0, Boolean.TRUE.equals(hints.indexColumn));
    picked = selection.apply(this, leftOut);
    whole = new double[source.columns];
  }

  @Override
  public boolean next(double[] values, int offset) throws IOException {
    if (!source.next(whole, 0)) {
      return false;
    }
    for (int i = 0; i < picked.length; i++) {
      values[offset + i] = whole[picked[i]];
    }
    if (selection.id >= 0) {
      double value = whole[selection.id];
      id = value % 1 == 0 ? ArrayInput.wholeText(value) : Double.toString(value);
    }
    label = selection.label < 0 ? source.label : ArrayInput.wholeText(whole[selection.label]);
    return true;
  }
}
