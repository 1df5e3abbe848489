package io.sparrow.kernel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sparrow.kernel.dispatch.Dispatch;
import io.sparrow.kernel.rows.Vectors;
import io.sparrow.testing.ChildJvm;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

/** Whether a kernel boxes must not depend on how much C2 has inlined around it. */
class InliningTest {
  private static final int LONGEST_INLINED = 325;

  @Test
  void noKernelNeedsAnOrdinaryMethodInlined() throws Exception {
    List<String> flags = List.of(ChildJvm.SIMD, "-XX:MaxInlineSize=6", "-XX:FreqInlineSize=6");
    ChildJvm.run(flags, InliningTest.class);
  }

  public static void main(String[] arguments) {
    assertTrue(Dispatch.VECTOR);
    assertTrue(AllKernels.train(120_000_000_000L), "a kernel never stopped allocating");
  }

  @Test
  void theDotProductIsTooLongToInline() {
    StringWriter listing = new StringWriter();
    PrintWriter out = new PrintWriter(listing);
    String file = Vectors.class.getResource("SimdVectors.class").toString();
    assertEquals(0, ToolProvider.findFirst("javap").orElseThrow().run(out, out, "-c", file));
    Matcher end = Pattern.compile("(?s) dot\\(.*?(\\d+): dreturn").matcher(listing.toString());
    assertTrue(end.find());
    assertTrue(Integer.parseInt(end.group(1)) > LONGEST_INLINED, end.group(1) + " bytes");
  }
}
