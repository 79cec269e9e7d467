package org.veilcard.simulator.subset;

import static org.objectweb.asm.Opcodes.*;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.util.Printer;

/** Lists what a package's class files use that Java Card 3.0.5 lacks, or that we forbid. */
final class SubsetCheck {
  private static final Pattern API =
      Pattern.compile(
          "(javacard/(framework|security)|javacardx/(crypto|apdu))/[\\w$]+|java/lang/(Object"
              + "|Throwable|(Runtime|Arithmetic|(Array)?IndexOutOfBounds|ArrayStore|ClassCast"
              + "|NegativeArraySize|NullPointer|Security|)Exception)");

  private static final Pattern MISSING_INSTRUCTION =
      Pattern.compile(
          "(?!DUP|LOOKUPSWITCH)[LFD].*|I2[LFDC]|[IC]A(LOAD|STORE)|IINC|MULTI.*|MONITOR.*|INVOKEDYNAMIC");

  /** All that the converter can evaluate in a static initialiser. */
  private static final Pattern CONSTANT_INSTRUCTION =
      Pattern.compile("ICONST.*|[BS]IPUSH|NEWARRAY|DUP|[BS]ASTORE|PUTSTATIC|RETURN");

  private static final Pattern ALLOCATING_CALL =
      Pattern.compile("makeTransient.*|makeGlobalArray|build.*|get.*Instance");

  private static final Set<String> JAVA_LANG_METHODS =
      Set.of("<init>()V", "equals(Ljava/lang/Object;)Z");

  private static final Set<String> ENTRY_POINTS =
      Set.of("process(Ljavacard/framework/APDU;)V", "select()Z", "deselect()V");

  private static final String CLAIM = "claim()S";

  private record Method(ClassNode owner, MethodNode code) {
    String signature() {
      return code.name + code.desc;
    }
  }

  private final Set<String> ownClasses = new HashSet<>();
  private final List<Method> methods = new ArrayList<>();
  private final Set<String> findings = new TreeSet<>();

  private SubsetCheck() {}

  /** Checks the class files in a folder, which were compiled with debugging information. */
  static Set<String> run(Path folder) throws IOException, AnalyzerException {
    List<ClassNode> classes = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(f -> f.toString().matches(".*(?<!-info)\\.class")).toList()) {
        ClassNode type = new ClassNode();
        new ClassReader(Files.readAllBytes(file)).accept(type, 0);
        classes.add(type);
      }
    }
    if (classes.isEmpty()) {
      throw new IOException("No classes in " + folder);
    }
    SubsetCheck check = new SubsetCheck();
    classes.forEach(type -> check.ownClasses.add(type.name));
    for (ClassNode type : classes) {
      check.checkClass(type);
    }
    check.checkAllocation();
    return check.findings;
  }

  private void checkClass(ClassNode type) throws AnalyzerException {
    checkType(type.name, Type.getObjectType(type.superName));
    type.interfaces.forEach(name -> checkType(type.name, Type.getObjectType(name)));
    for (FieldNode field : type.fields) {
      String where = type.name + "." + field.name;
      checkType(where, Type.getType(field.desc));
      require((field.access & (ACC_STATIC | ACC_FINAL)) != ACC_STATIC, where, "mutable static");
      require((field.access & (ACC_VOLATILE | ACC_TRANSIENT)) == 0, where, "no such modifier");
    }
    for (MethodNode code : type.methods) {
      Method method = new Method(type, code);
      methods.add(method);
      checkMethod(method);
    }
  }

  private void checkMethod(Method method) throws AnalyzerException {
    MethodNode code = method.code;
    String where = method.owner.name + "." + code.name;
    require((code.access & (ACC_SYNCHRONIZED | ACC_NATIVE)) == 0, where, "no such modifier");
    checkDescriptor(where, code.desc);
    if (code.instructions.size() == 0) {
      return;
    }
    code.localVariables.forEach(local -> checkType(where, Type.getType(local.desc)));
    code.tryCatchBlocks.stream()
        .filter(block -> block.type != null)
        .forEach(block -> checkType(where, Type.getObjectType(block.type)));
    for (AbstractInsnNode node : code.instructions) {
      if (node.getOpcode() >= 0) {
        checkInstruction(place(method, node), node, code.name.equals("<clinit>"));
      }
    }
    new Analyzer<>(
            new ShortArithmetic(code, (node, why) -> require(false, place(method, node), why)))
        .analyze(method.owner.name, code);
  }

  private void checkInstruction(String where, AbstractInsnNode node, boolean initialiser) {
    String name = Printer.OPCODES[node.getOpcode()];
    require(
        !MISSING_INSTRUCTION.matcher(name).matches(),
        where,
        name.equals("LDC")
            ? "a constant that is no short"
            : "Java Card has no " + name.toLowerCase(Locale.ROOT));
    require(
        !initialiser || CONSTANT_INSTRUCTION.matcher(name).matches(),
        where,
        "a static initialiser may only fill arrays with constants");
    if (node instanceof TypeInsnNode typed) {
      Type type = Type.getObjectType(typed.desc);
      checkType(where, node.getOpcode() == ANEWARRAY ? Type.getType("[" + type) : type);
    } else if (node instanceof FieldInsnNode field) {
      checkType(where, Type.getObjectType(field.owner));
    } else if (node instanceof MethodInsnNode call) {
      checkType(where, Type.getObjectType(call.owner));
      checkDescriptor(where, call.desc);
      boolean ofJavaLang = call.owner.startsWith("java/") || call.owner.startsWith("[");
      require(
          !ofJavaLang || JAVA_LANG_METHODS.contains(call.name + call.desc),
          where,
          "Java Card has no " + call.owner + "." + call.name);
    } else if (node.getOpcode() == NEWARRAY) {
      int element = ((IntInsnNode) node).operand;
      require(Set.of(T_BOOLEAN, T_BYTE, T_SHORT).contains(element), where, "no such array type");
    }
  }

  private void checkDescriptor(String where, String descriptor) {
    checkType(where, Type.getReturnType(descriptor));
    Stream.of(Type.getArgumentTypes(descriptor)).forEach(type -> checkType(where, type));
  }

  private void checkType(String where, Type type) {
    require(exists(type), where, "Java Card has no " + type.getClassName());
  }

  private boolean exists(Type type) {
    return switch (type.getSort()) {
      case Type.VOID, Type.BOOLEAN, Type.BYTE, Type.SHORT -> true;
      case Type.ARRAY -> type.getDimensions() == 1 && exists(type.getElementType());
      case Type.OBJECT ->
          ownClasses.contains(type.getInternalName())
              || API.matcher(type.getInternalName()).matches();
      default -> false;
    };
  }

  /**
   * Nothing that a command reaches may allocate, except through the method that runs CLAIM. A
   * virtual call is taken to reach every method of its signature, in whatever class.
   */
  private void checkAllocation() {
    Queue<Method> queue = new ArrayDeque<>();
    methods.stream().filter(m -> ENTRY_POINTS.contains(m.signature())).forEach(queue::add);
    Set<Method> reached = new HashSet<>(queue);
    while (!queue.isEmpty()) {
      Method method = queue.remove();
      for (AbstractInsnNode node : method.code.instructions) {
        if (allocates(node)) {
          require(false, place(method, node), "allocation outside INSTALL and CLAIM");
        } else if (node instanceof MethodInsnNode call
            && ownClasses.contains(call.owner)
            && !CLAIM.equals(call.name + call.desc)) {
          methods.stream()
              .filter(callee -> callee.signature().equals(call.name + call.desc))
              .filter(reached::add)
              .forEach(queue::add);
        }
      }
    }
  }

  private boolean allocates(AbstractInsnNode node) {
    return Set.of(NEW, NEWARRAY, ANEWARRAY).contains(node.getOpcode())
        || (node instanceof MethodInsnNode call
            && !ownClasses.contains(call.owner)
            && ALLOCATING_CALL.matcher(call.name).matches());
  }

  private void require(boolean condition, String where, String otherwise) {
    if (!condition) {
      findings.add(where + ": " + otherwise);
    }
  }

  private static String place(Method method, AbstractInsnNode node) {
    for (AbstractInsnNode before = node; before != null; before = before.getPrevious()) {
      if (before instanceof LineNumberNode line) {
        return method.owner.sourceFile + ":" + line.line;
      }
    }
    return method.owner.name + "." + method.code.name;
  }
}
