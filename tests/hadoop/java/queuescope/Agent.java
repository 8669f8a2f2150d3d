package queuescope;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.Map;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * Makes YARN repeatable as its classes load, and changes none of their rules. Calls to the system clock go to
 * {@link VirtualClock}. The few hash collections whose order follows object identity or the cluster's start time, and
 * so differs between two runs of Hadoop itself, keep the order of insertion: one of the orders that it could have had.
 */
public final class Agent implements ClassFileTransformer {
  private static final String TIME = "org/apache/hadoop/util/Time";

  /** By method, the kind of collection to pin there. */
  private static final Map<String, String> ARBITRARY = Map.of(
      "computeIdealResourceDistribution", "java/util/HashSet",
      "addToPreemptMap", "java/util/HashSet",
      "getAllApplications", "java/util/HashSet",
      "containerBasedPreemptOrKill", "java/util/HashMap",
      "selectCandidates", "java/util/HashMap");

  public static void premain(String options, Instrumentation instrumentation) {
    instrumentation.addTransformer(new Agent());
  }

  @Override
  public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
    if (name == null || !name.startsWith("org/apache/hadoop/yarn/") && !name.equals(TIME)) {
      return null;
    }
    String text = new String(bytes, StandardCharsets.ISO_8859_1);
    if (!text.contains("currentTimeMillis") && ARBITRARY.keySet().stream().noneMatch(text::contains)) {
      return null;
    }
    ClassWriter writer = new ClassWriter(0);
    new ClassReader(bytes).accept(new ClassVisitor(Opcodes.ASM9, writer) {
      @Override
      public MethodVisitor visitMethod(int access, String method, String type, String signature, String[] thrown) {
        MethodVisitor next = super.visitMethod(access, method, type, signature, thrown);
        return new Redirect(next, name.equals(TIME), ARBITRARY.get(method));
      }
    }, 0);
    return writer.toByteArray();
  }

  private static final class Redirect extends MethodVisitor {
    private final boolean nanoTimeToo;
    private final String arbitrary;

    Redirect(MethodVisitor next, boolean nanoTimeToo, String arbitrary) {
      super(Opcodes.ASM9, next);
      this.nanoTimeToo = nanoTimeToo;
      this.arbitrary = arbitrary;
    }

    private String pinned(String type) {
      return type.equals(arbitrary) ? type.replace("Hash", "LinkedHash") : type;
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      super.visitTypeInsn(opcode, opcode == Opcodes.NEW ? pinned(type) : type);
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String method, String type, boolean onInterface) {
      boolean readsClock = owner.equals("java/lang/System")
          && (method.equals("currentTimeMillis") || method.equals("nanoTime") && nanoTimeToo);
      String target = readsClock ? "queuescope/VirtualClock" : method.equals("<init>") ? pinned(owner) : owner;
      super.visitMethodInsn(opcode, target, method, type, onInterface);
    }
  }
}
