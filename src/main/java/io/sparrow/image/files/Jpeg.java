package io.sparrow.image.files;

import java.nio.ByteBuffer;

/** The segments before a JPEG's pixels. */
final class Jpeg {
  private static final byte MARK = (byte) 0xff;
  private static final byte PROFILE = (byte) 0xe2;
  private static final byte COMMENT = (byte) 0xfe;
  private static final byte SCAN = (byte) 0xda;

  private Jpeg() {}

  /** Turns a colour profile into comments, since the decoder has no switch to leave it alone. */
  static void hideProfile(byte[] file) {
    for (int at = 2; at + 4 <= file.length; ) {
      if (file[at] != MARK || file[at + 1] == MARK || file[at + 1] == 0) {
        at++; // padding
      } else if (file[at + 1] == SCAN) {
        return;
      } else {
        file[at + 1] = file[at + 1] == PROFILE ? COMMENT : file[at + 1];
        at += 2 + ByteBuffer.wrap(file).getChar(at + 2);
      }
    }
  }
}
