# How ProGuard gets the jar under 400 KB. It renames what is not exported and drops line numbers.
# It leaves the bytecode alone, so the JIT compiler sees the code that was tested and tuned.
-dontoptimize

-libraryjars ../../target/jdk/java.base
-libraryjars ../../target/jdk/java.desktop
-libraryjars ../../target/jdk/java.management
-libraryjars ../../target/jdk/jdk.management
-libraryjars ../../target/jdk/jdk.incubator.vector

-keep class module-info
-keep class io.sparrow.cli.Main { public static void main(java.lang.String[]); }
-keep public class io.sparrow.classify.*, io.sparrow.coding.*, io.sparrow.image.*, io.sparrow.io.*,
                   io.sparrow.learning.*, io.sparrow.linalg.* { public protected *; }
-keepclassmembers enum * { public static **[] values(); }
-keepattributes Module*, Signature, Exceptions, InnerClasses, PermittedSubclasses

# Short names that differ only in case would collide on Windows and macOS.
-dontusemixedcaseclassnames
-flattenpackagehierarchy io.sparrow
-overloadaggressively
-dontnote
