package org.veilcard.simulator.internal.javacard;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Cuts a method into straight runs of JVM instructions, and sorts them by the price list. */
final class BasicBlocks {
  /** A run's first instruction, and how many it has in each of the four bytecode rows. */
  record Block(AbstractInsnNode first, int accesses, int calls, int others, int removed) {}

  /**
   * Load, one-byte constant, add or subtract, narrow, store: the converter makes one {@code sinc}
   * of these.
   */
  private static final int INCREMENT_LENGTH = 5;

  private BasicBlocks() {}

  static List<Block> of(MethodNode method, Predicate<MethodInsnNode> isOwn) {
    Set<LabelNode> targets = targets(method);
    List<Block> blocks = new ArrayList<>();
    List<AbstractInsnNode> run = new ArrayList<>();
    for (AbstractInsnNode node : method.instructions) {
      if (node.getOpcode() >= 0) {
        run.add(node);
      }
      // A call ends a run too: it may throw, and then what follows must not have been charged.
      boolean ends =
          node instanceof JumpInsnNode
              || node instanceof MethodInsnNode
              || node.getNext() == null
              || (node instanceof LabelNode label && targets.contains(label));
      if (ends && !run.isEmpty()) {
        blocks.add(count(run, isOwn));
        run.clear();
      }
    }
    return blocks;
  }

  private static Set<LabelNode> targets(MethodNode method) {
    Set<LabelNode> targets = new HashSet<>();
    method.tryCatchBlocks.forEach(block -> targets.add(block.handler));
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof JumpInsnNode jump) {
        targets.add(jump.label);
      } else if (node instanceof TableSwitchInsnNode table) {
        targets.add(table.dflt);
        targets.addAll(table.labels);
      } else if (node instanceof LookupSwitchInsnNode lookup) {
        targets.add(lookup.dflt);
        targets.addAll(lookup.labels);
      }
    }
    return targets;
  }

  private static Block count(List<AbstractInsnNode> run, Predicate<MethodInsnNode> isOwn) {
    int accesses = 0;
    int calls = 0;
    int removed = 0;
    for (int i = 0; i < run.size(); i++) {
      AbstractInsnNode node = run.get(i);
      if (startsIncrement(run, i)) {
        removed += INCREMENT_LENGTH - 1;
        i += INCREMENT_LENGTH - 1;
      } else if (node instanceof MethodInsnNode call && isOwn.test(call)) {
        calls++;
      } else if (node instanceof MethodInsnNode || node.getOpcode() == I2S || isThisOfGet(run, i)) {
        removed++;
      } else if (isAccess(node.getOpcode())) {
        accesses++;
      }
    }
    return new Block(run.get(0), accesses, calls, run.size() - accesses - calls - removed, removed);
  }

  private static boolean isAccess(int opcode) {
    return (opcode >= IALOAD && opcode <= SALOAD)
        || (opcode >= IASTORE && opcode <= SASTORE)
        || (opcode >= GETSTATIC && opcode <= PUTFIELD)
        || opcode == ARRAYLENGTH;
  }

  private static boolean isThisOfGet(List<AbstractInsnNode> run, int i) {
    return run.get(i) instanceof VarInsnNode load
        && load.getOpcode() == ALOAD
        && load.var == 0
        && i + 1 < run.size()
        && run.get(i + 1).getOpcode() == GETFIELD;
  }

  private static boolean startsIncrement(List<AbstractInsnNode> run, int i) {
    if (i + INCREMENT_LENGTH > run.size()) {
      return false;
    }
    int constant = run.get(i + 1).getOpcode();
    int operation = run.get(i + 2).getOpcode();
    return run.get(i) instanceof VarInsnNode load
        && load.getOpcode() == ILOAD
        && ((constant >= ICONST_M1 && constant <= ICONST_5) || constant == BIPUSH)
        && (operation == IADD || operation == ISUB)
        && run.get(i + 3).getOpcode() == I2S
        && run.get(i + 4) instanceof VarInsnNode store
        && store.getOpcode() == ISTORE
        && store.var == load.var;
  }
}
