package queuescope;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * The time that YARN sees. It reads the system clock directly in many places, so this agent points those calls here
 * as the classes load. It changes nothing else in them.
 */
public final class VirtualClock implements ClassFileTransformer {
  /** Long after the cluster's time stamp of zero, so that the ResourceManager's start-up waits are over. */
  static final long EPOCH = 1_000_000_000_000L;

  private static final String TIME = "org/apache/hadoop/util/Time";

  /** Milliseconds since the scenario began. */
  static volatile long now;

  public static long currentTimeMillis() {
    return EPOCH + now;
  }

  public static long nanoTime() {
    return currentTimeMillis() * 1_000_000;
  }

  public static void premain(String options, Instrumentation instrumentation) {
    instrumentation.addTransformer(new VirtualClock());
  }

  @Override
  public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
    boolean inScope = name != null && (name.startsWith("org/apache/hadoop/yarn/") || name.equals(TIME));
    if (!inScope || !new String(bytes, StandardCharsets.ISO_8859_1).contains("currentTimeMillis")) {
      return null;
    }
    ClassWriter writer = new ClassWriter(0);
    new ClassReader(bytes).accept(new ClassVisitor(Opcodes.ASM9, writer) {
      @Override
      public MethodVisitor visitMethod(int access, String method, String type, String signature, String[] thrown) {
        return new MethodVisitor(api, super.visitMethod(access, method, type, signature, thrown)) {
          @Override
          public void visitMethodInsn(int opcode, String owner, String called, String callType, boolean onInterface) {
            boolean readsClock = owner.equals("java/lang/System")
                && (called.equals("currentTimeMillis") || called.equals("nanoTime") && name.equals(TIME));
            super.visitMethodInsn(opcode, readsClock ? "queuescope/VirtualClock" : owner, called, callType, onInterface);
          }
        };
      }
    }, 0);
    return writer.toByteArray();
  }
}
