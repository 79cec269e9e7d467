package org.veilcard.simulator.subset;

import java.util.List;
import java.util.function.BiConsumer;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;

/**
 * Finds where 16-bit arithmetic would differ from the JVM's. A result that may overflow is an int.
 * It may pass through operations whose low 16 bits ignore the high ones, and must be cast before
 * anything else sees it.
 */
final class ShortArithmetic extends BasicInterpreter {
  private static final BasicValue BYTE = new BasicValue(Type.BYTE_TYPE);
  private static final BasicValue SHORT = new BasicValue(Type.SHORT_TYPE);
  private static final BasicValue INT = BasicValue.INT_VALUE;
  private static final List<BasicValue> BY_WIDTH = List.of(BYTE, SHORT, INT);

  private final MethodNode method;
  private final BiConsumer<AbstractInsnNode, String> report;

  ShortArithmetic(MethodNode method, BiConsumer<AbstractInsnNode, String> report) {
    super(ASM9);
    this.method = method;
    this.report = report;
  }

  @Override
  public BasicValue newValue(Type type) {
    if (Type.BYTE_TYPE.equals(type) || Type.BOOLEAN_TYPE.equals(type)) {
      return BYTE;
    }
    return Type.SHORT_TYPE.equals(type) ? SHORT : super.newValue(type);
  }

  @Override
  public BasicValue newOperation(AbstractInsnNode node) throws AnalyzerException {
    int opcode = node.getOpcode();
    if (opcode == BIPUSH || (opcode >= ICONST_M1 && opcode <= ICONST_5)) {
      return BYTE;
    }
    return opcode == SIPUSH ? SHORT : super.newOperation(node);
  }

  @Override
  public BasicValue copyOperation(AbstractInsnNode node, BasicValue value) {
    if (node.getOpcode() == ISTORE) {
      requireNarrow(node, value);
    }
    return node.getOpcode() == ILOAD ? declared((VarInsnNode) node) : value;
  }

  @Override
  public BasicValue unaryOperation(AbstractInsnNode node, BasicValue value)
      throws AnalyzerException {
    return switch (node.getOpcode()) {
      case I2B -> BYTE;
      case I2S, ARRAYLENGTH -> SHORT;
      case INSTANCEOF -> BYTE;
      case INEG -> grown(value, value);
      default -> {
        requireNarrow(node, value);
        yield super.unaryOperation(node, value);
      }
    };
  }

  @Override
  public BasicValue binaryOperation(AbstractInsnNode node, BasicValue left, BasicValue right)
      throws AnalyzerException {
    return switch (node.getOpcode()) {
      case IADD, ISUB, IMUL -> grown(left, right);
      case ISHL -> INT;
      case IOR, IXOR -> wider(left, right);
      case IAND -> {
        BasicValue width = wider(left, right);
        yield width.equals(INT) && isMask(node.getPrevious()) ? SHORT : width;
      }
      case ISHR, IUSHR -> {
        requireNarrow(node, left);
        yield node.getOpcode() == ISHR ? wider(left, left) : INT;
      }
      default -> {
        requireNarrow(node, left);
        requireNarrow(node, right);
        yield switch (node.getOpcode()) {
          case IDIV -> grown(left, right);
          case IREM -> wider(left, right);
          case BALOAD -> BYTE;
          case SALOAD -> SHORT;
          default -> super.binaryOperation(node, left, right);
        };
      }
    };
  }

  @Override
  public BasicValue ternaryOperation(
      AbstractInsnNode node, BasicValue array, BasicValue index, BasicValue value) {
    requireNarrow(node, index);
    return null;
  }

  @Override
  public BasicValue merge(BasicValue first, BasicValue second) {
    if (first.equals(second)) {
      return first;
    }
    boolean numbers = BY_WIDTH.contains(first) && BY_WIDTH.contains(second);
    return numbers ? wider(first, second) : BasicValue.UNINITIALIZED_VALUE;
  }

  private void requireNarrow(AbstractInsnNode node, BasicValue value) {
    if (INT.equals(value)) {
      report.accept(node, "an int must be cast to short or byte before this use");
    }
  }

  private BasicValue declared(VarInsnNode load) {
    InsnList code = method.instructions;
    int at = code.indexOf(load);
    for (LocalVariableNode local : method.localVariables) {
      if (local.index == load.var
          && code.indexOf(local.start) <= at
          && at < code.indexOf(local.end)) {
        return newValue(Type.getType(local.desc));
      }
    }
    return SHORT;
  }

  /** A constant that is not negative clears the high bits of what stands left of it. */
  private static boolean isMask(AbstractInsnNode node) {
    return node instanceof IntInsnNode push
        ? push.operand >= 0
        : node.getOpcode() >= ICONST_0 && node.getOpcode() <= ICONST_5;
  }

  private static BasicValue grown(BasicValue left, BasicValue right) {
    return wider(left, right).equals(BYTE) ? SHORT : INT;
  }

  private static BasicValue wider(BasicValue left, BasicValue right) {
    return BY_WIDTH.get(Math.max(0, Math.max(BY_WIDTH.indexOf(left), BY_WIDTH.indexOf(right))));
  }
}
