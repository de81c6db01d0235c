package impex.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import javax.tools.Diagnostic;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileObject;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Runs javac in this process, and notes which source gave which class. */
final class Compiler {
  private static final List<String> CLASS_PATH = Arrays.asList("-classpath", "-cp", "--class-path");
  private static final List<String> SOURCE_PATH = Arrays.asList("-sourcepath", "--source-path");
  private static final String PROCESSORS =
      "META-INF/services/javax.annotation.processing.Processor";
  /** JDK 8 holds javac's classes weakly, and would load and compile them again and again. */
  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();

  /** What one run gave. After an error it leaves no class file behind. */
  static final class Outcome {
    final Map<String, Set<String>> classes = new TreeMap<>();
    /** The first of each source. One that lies in no source is under the empty name. */
    final Map<String, String> errors = new LinkedHashMap<>();
    final StringBuilder messages = new StringBuilder();
  }

  private final Step step;

  Compiler(Step step) {
    this.step = step;
  }

  /** Compiles the whole step, whose classes must not exist yet, and prints its errors. */
  void compileAll() throws IOException {
    Set<String> sources = new LinkedHashSet<>(step.sources);
    step.leftOut.clear();
    if (mayRunProcessors()) {
      step.unrepeatable = "annotation processors may run";
    } else if (sources.stream().anyMatch(source -> source.endsWith("/module-info.java"))) {
      step.unrepeatable = "it is a named module";
    }
    Outcome outcome = run(step.options, sources);
    while (!outcome.errors.isEmpty()) {
      System.err.print(outcome.messages);
      for (Map.Entry<String, String> error : outcome.errors.entrySet()) {
        if (!step.optional.contains(error.getKey()) || !sources.remove(error.getKey())) {
          step.error = error.getValue();
          return;
        }
      }
      step.leftOut.putAll(outcome.errors);
      // On the source path javac would find them again.
      outcome = run(without(SOURCE_PATH), sources);
    }
    step.classes.putAll(outcome.classes);
    step.isComplete = true;
    if (!step.sources.containsAll(outcome.classes.keySet())) {
      step.unrepeatable = "javac compiled sources that it was not given";
    }
  }

  /** Compiles some sources against the classes of the others. */
  Outcome compileSome(Collection<String> sources) throws IOException {
    List<String> options = without(SOURCE_PATH);
    options.addAll(Arrays.asList("-classpath", step.output + File.pathSeparator + classPath()));
    return run(options, sources);
  }

  private List<String> without(List<String> names) {
    List<String> options = new ArrayList<>(step.options);
    for (int at = options.size() - 2; at >= 0; at--) {
      if (names.contains(options.get(at))) {
        options.subList(at, at + 2).clear();
      }
    }
    return options;
  }

  private String classPath() {
    int at = CLASS_PATH.stream().mapToInt(step.options::lastIndexOf).max().getAsInt();
    return at < 0 ? step.output.getPath() : step.options.get(at + 1);
  }

  private boolean mayRunProcessors() throws IOException {
    List<URL> entries = new ArrayList<>();
    for (String entry : classPath().split(File.pathSeparator)) {
      entries.add(new File(entry).toURI().toURL());
    }
    try (URLClassLoader loader = new URLClassLoader(entries.toArray(new URL[0]), null)) {
      return step.options.stream().anyMatch(option -> option.matches("--?(processor|Xplugin).*"))
          || !step.options.contains("-proc:none") && loader.findResource(PROCESSORS) != null;
    }
  }

  private Outcome run(List<String> given, Collection<String> sources) throws IOException {
    Outcome outcome = new Outcome();
    if (sources.isEmpty()) {
      return outcome;
    }
    step.output.mkdirs();
    // A later class path overrules the first, which keeps our own classes out of sight.
    List<String> options = new ArrayList<>(Arrays.asList("-classpath", step.output.getPath()));
    options.addAll(given);
    options.addAll(Arrays.asList("-d", step.output.getPath(), "-Xmaxerrs", "10000"));
    boolean hasSucceeded = false;
    try (StandardJavaFileManager files = JAVAC.getStandardFileManager(
             diagnostic -> note(diagnostic, outcome), Locale.ROOT, null)) {
      List<JavaFileObject> units = new ArrayList<>();
      for (JavaFileObject unit : files.getJavaFileObjectsFromStrings(sources)) {
        units.add(given.contains("-encoding") ? unit : decoded(unit));
      }
      hasSucceeded = JAVAC.getTask(null, watching(files, outcome),
          diagnostic -> note(diagnostic, outcome), options, null, units).call();
    } catch (IllegalArgumentException | IllegalStateException refusal) {
      String message = String.valueOf(refusal.getMessage());
      outcome.errors.put("", message.startsWith("error: ") ? message : "error: " + message);
      outcome.messages.append(message).append('\n');
    }
    if (!hasSucceeded && outcome.errors.isEmpty()) {
      outcome.errors.put("", "javac failed without a message");
    }
    if (!outcome.errors.isEmpty()) {
      outcome.classes.values().forEach(names -> names.forEach(name -> step.fileOf(name).delete()));
    }
    return outcome;
  }

  private static void note(Diagnostic<? extends JavaFileObject> diagnostic, Outcome outcome) {
    // Maven and Gradle print this one and go on, since javac itself does not count it.
    if (diagnostic.getKind() != Diagnostic.Kind.ERROR
        || "compiler.err.illegal.char.for.encoding".equals(diagnostic.getCode())) {
      return;
    }
    String source = diagnostic.getSource() == null ? "" : diagnostic.getSource().getName();
    String place = source.isEmpty() ? "" : source + ":" + diagnostic.getLineNumber() + ": ";
    String message = diagnostic.getMessage(Locale.ROOT).replaceAll("\\s*\n\\s*", "; ");
    outcome.errors.putIfAbsent(source, place + "error: " + message.replaceAll(" +", " "));
    outcome.messages.append(diagnostic).append('\n');
  }

  /** Where a build names no encoding, its authors' machines decided. */
  private static JavaFileObject decoded(JavaFileObject unit) throws IOException {
    byte[] bytes = Files.readAllBytes(new File(unit.getName()).toPath());
    String text;
    try {
      text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      if (!text.startsWith("\uFEFF")) {
        return unit;
      }
      text = text.substring(1);
    } catch (CharacterCodingException notUtf8) {
      text = new String(bytes, ISO_8859_1);
    }
    String content = text;
    return new ForwardingJavaFileObject<JavaFileObject>(unit) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return content;
      }
    };
  }

  /** A proxy also forwards the methods that later JDKs have added. */
  private static StandardJavaFileManager watching(StandardJavaFileManager files, Outcome outcome) {
    InvocationHandler handler = (proxy, method, arguments) -> {
      if (method.getName().equals("getJavaFileForOutput")
          && arguments[2] == JavaFileObject.Kind.CLASS) {
        String source = arguments[3] == null ? "" : ((FileObject) arguments[3]).getName();
        outcome.classes.computeIfAbsent(source, key -> new TreeSet<>())
            .add(arguments[1].toString().replace('.', '/'));
      }
      if (method.getName().equals("isSameFile")) {
        return ((FileObject) arguments[0]).toUri().equals(((FileObject) arguments[1]).toUri());
      }
      try {
        return method.invoke(files, arguments);
      } catch (InvocationTargetException failure) {
        throw failure.getCause();
      }
    };
    return (StandardJavaFileManager) Proxy.newProxyInstance(
        Compiler.class.getClassLoader(), new Class<?>[] {StandardJavaFileManager.class}, handler);
  }
}
