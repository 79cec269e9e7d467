package org.veilcard.simulator.internal.javacard;

import static org.objectweb.asm.Opcodes.*;

import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Rewrites an applet's class so that it reports its work and runs on this package's chip. */
final class Instrumenter {
  private static final String CRYPTO = Type.getInternalName(CryptoApi.class);

  private static final Map<String, String> STAND_INS =
      Map.of(
          "javacard/framework/APDU", Type.getInternalName(Apdu.class),
          "javacard/framework/JCSystem", Type.getInternalName(SystemApi.class),
          "javacard/framework/OwnerPIN", Type.getInternalName(Pin.class),
          "javacard/framework/Util", Type.getInternalName(UtilApi.class),
          "javacard/security/KeyBuilder", CRYPTO);

  /** API calls with a row of their own, which their stand-ins charge. The rest are native calls. */
  private static final Pattern HAS_OWN_ROW =
      Pattern.compile(
          String.join(
              "|",
              "JCSystem\\.(begin|commit|abort)Transaction",
              "(Owner)?PIN\\.check",
              "(Cipher|Signature|MessageDigest)\\.(init|update|doFinal|sign|verify)",
              "KeyAgreement\\.(init|generateSecret)",
              "RandomData\\.(generateData|nextBytes)",
              "\\w*Key\\.(clearKey|copyDomainParametersFrom|set\\w+|get(?!Type|Size)\\w+)"));

  private static final Set<String> NUMBERS = Set.of("Z", "B", "S");

  private final MethodNode method;
  private final String name;
  private final String superName;
  private final Predicate<MethodInsnNode> isOwn;

  private Instrumenter(ClassNode type, MethodNode method, Predicate<MethodInsnNode> isOwn) {
    this.method = method;
    name = simpleName(type.name) + "." + method.name;
    superName = type.superName;
    this.isOwn = isOwn;
  }

  /**
   * Returns the rewritten class file.
   *
   * @param declares whether the applet has, for a class, the method of a name and descriptor
   */
  static byte[] instrument(ClassNode type, BiPredicate<String, String> declares) {
    for (MethodNode method : type.methods) {
      // Static initialisers only fill constant arrays, which the converter does beforehand.
      if (!method.name.equals("<clinit>")) {
        new Instrumenter(type, method, call -> declares.test(call.owner, call.name + call.desc))
            .rewrite();
      }
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(new ClassRemapper(writer, new SimpleRemapper(STAND_INS)));
    return writer.toByteArray();
  }

  private void rewrite() {
    AbstractInsnNode[] original = method.instructions.toArray();
    BasicBlocks.of(method, isOwn).forEach(this::count);
    for (AbstractInsnNode node : original) {
      switch (node.getOpcode()) {
        case BASTORE -> replace(node, hook("storeByte", "(Ljava/lang/Object;II)V"));
        case SASTORE -> replace(node, hook("storeShort", "([SII)V"));
        case AASTORE ->
            replace(node, hook("storeReference", "([Ljava/lang/Object;ILjava/lang/Object;)V"));
        case PUTFIELD -> putField((FieldInsnNode) node);
        case PUTSTATIC -> throw new BrokenRule(name + " writes to a static field.");

        case NEWARRAY, ANEWARRAY ->
            method.instructions.insert(
                node, list(new InsnNode(DUP), hook("newArray", "(Ljava/lang/Object;)V")));
        case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE ->
            invoke((MethodInsnNode) node);
        default -> {}
      }
    }
  }

  private void count(BasicBlocks.Block block) {
    InsnList report =
        list(
            new LdcInsnNode(name),
            new LdcInsnNode(block.accesses()),
            new LdcInsnNode(block.calls()),
            new LdcInsnNode(block.others()),
            new LdcInsnNode(block.removed()),
            hook("block", "(Ljava/lang/String;IIII)V"));
    // Stack frames name an unfinished object by the label of its NEW, so nothing may part the two.
    if (block.first().getOpcode() == NEW) {
      method.instructions.insert(block.first(), report);
    } else {
      method.instructions.insertBefore(block.first(), report);
    }
  }

  /**
   * Constructors are left alone: they fill an object that is paid for whole, and set final fields.
   */
  private void putField(FieldInsnNode put) {
    if (method.name.equals("<init>")) {
      return;
    }
    method.instructions.insertBefore(
        put, list(new LdcInsnNode(Type.getObjectType(put.owner)), new LdcInsnNode(put.name)));
    String field = "Ljava/lang/Class;Ljava/lang/String;)V";
    replace(
        put,
        NUMBERS.contains(put.desc)
            ? hook("putNumber", "(Ljava/lang/Object;I" + field)
            : hook("putReference", "(Ljava/lang/Object;Ljava/lang/Object;" + field));
  }

  private void invoke(MethodInsnNode call) {
    if (isOwn.test(call)) {
      return;
    }
    if (call.name.equals("<init>")
        && method.name.equals("<init>")
        && call.owner.equals(superName)) {
      // Each of the applet's objects passes through one such call, and can be named only after it.
      method.instructions.insert(
          call, list(new VarInsnNode(ALOAD, 0), hook("newObject", "(Ljava/lang/Object;)V")));
    }
    String owner = simpleName(call.owner);
    if (!HAS_OWN_ROW.matcher(owner + "." + call.name).matches()) {
      method.instructions.insertBefore(call, hook("nativeCall", "()V"));
    }
    if (call.name.equals("getInstance")) {
      call.name = "new" + owner;
      call.owner = CRYPTO;
    } else if (owner.equals("KeyPair") || owner.endsWith("$OneShot")) {
      throw new BrokenRule(name + " uses " + owner + ", which has no model.");
    }
  }

  private void replace(AbstractInsnNode old, AbstractInsnNode replacement) {
    method.instructions.set(old, replacement);
  }

  private static MethodInsnNode hook(String name, String descriptor) {
    return new MethodInsnNode(INVOKESTATIC, Type.getInternalName(Hooks.class), name, descriptor);
  }

  private static InsnList list(AbstractInsnNode... nodes) {
    InsnList list = new InsnList();
    for (AbstractInsnNode node : nodes) {
      list.add(node);
    }
    return list;
  }

  private static String simpleName(String internalName) {
    return internalName.substring(internalName.lastIndexOf('/') + 1);
  }
}
