package org.veilcard.simulator.internal.javacard;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Which of an applet's methods call which, read from its class files. A virtual call is taken to
 * reach every override in the profile, so no command has a deeper stack than the one found here.
 */
public final class CallGraph {
  private record Callee(ClassNode owner, MethodNode code) {}

  private final Map<String, ClassNode> classes = new HashMap<>();
  private final Map<Callee, List<String>> deepestFrom = new HashMap<>();

  private CallGraph(List<ClassNode> closure) {
    closure.forEach(type -> classes.put(type.name, type));
  }

  /** The longest chain of the applet's own methods, from {@code process} down. */
  public static List<String> deepestStack(String appletClass) {
    CallGraph graph =
        new CallGraph(
            AppletLoader.of(CallGraph.class.getClassLoader(), appletClass).closureOf(appletClass));
    String applet = appletClass.replace('.', '/');
    return graph.deepest(
        graph.resolve(applet, "process(Ljavacard/framework/APDU;)V").orElseThrow());
  }

  private List<String> deepest(Callee method) {
    // The empty chain stands for a method while its own callees are searched, which ends any cycle.
    List<String> known = deepestFrom.putIfAbsent(method, List.of());
    if (known != null) {
      return known;
    }
    List<Callee> callees = new ArrayList<>();
    for (AbstractInsnNode node : method.code.instructions) {
      if (node instanceof MethodInsnNode call) {
        targets(call).forEach(callees::add);
      }
    }
    String owner = method.owner.name.substring(method.owner.name.lastIndexOf('/') + 1);
    List<String> chain = new ArrayList<>(List.of(owner + "." + method.code.name));
    callees.stream()
        .map(this::deepest)
        .max(Comparator.comparingInt(List::size))
        .ifPresent(chain::addAll);
    deepestFrom.put(method, chain);
    return chain;
  }

  private Stream<Callee> targets(MethodInsnNode call) {
    boolean exact =
        call.getOpcode() == Opcodes.INVOKESTATIC || call.getOpcode() == Opcodes.INVOKESPECIAL;
    Stream<String> receivers =
        exact || !classes.containsKey(call.owner)
            ? Stream.of(call.owner)
            : classes.keySet().stream().filter(name -> isA(name, call.owner));
    return receivers.flatMap(receiver -> resolve(receiver, call.name + call.desc).stream());
  }

  private boolean isA(String name, String ancestor) {
    ClassNode type = classes.get(name);
    return name.equals(ancestor)
        || (type != null && (type.interfaces.contains(ancestor) || isA(type.superName, ancestor)));
  }

  /** Empty for a method of the API. */
  private Optional<Callee> resolve(String className, String signature) {
    ClassNode type = classes.get(className);
    if (type == null) {
      return Optional.empty();
    }
    return type.methods.stream()
        .filter(code -> signature.equals(code.name + code.desc))
        .map(code -> new Callee(type, code))
        .findAny()
        .or(() -> resolve(type.superName, signature));
  }
}
