package impex.build;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.sun.management.OperatingSystemMXBean;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Brings the classes of the recorded steps to what a clean build would give, and compiles only the
 * sources that may come out differently. Its argument is a file with the sources that changed, and
 * with the steps, unless they are the recorded ones. With a second argument it stays, as
 * base/support/resident_process.h describes, since javac is several times as quick once it has run.
 */
public final class Rebuild {
  private static final int MOST_ROUNDS = 8;
  /** The heap of a JVM that runs javac again and again keeps growing. */
  private static final long MOST_BYTES_TO_STAY_WITH = 384L << 20;

  private final Set<String> changed = new HashSet<>();
  private final List<Step> built = new ArrayList<>();
  /** Of all steps so far. */
  private final ApiChanges changes = new ApiChanges();

  private Rebuild() {}

  public static void main(String[] arguments) throws IOException {
    File plan = new File(arguments[0]);
    if (arguments.length == 1) {
      new Rebuild().carryOut(plan);
      return;
    }
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    OutputStream answers = new FileOutputStream(FileDescriptor.in);
    while (System.in.read() >= 0) {
      Rebuild rebuild = new Rebuild();
      rebuild.carryOut(plan);
      // An annotation processor may leave threads or state behind.
      if (rebuild.built.stream().anyMatch(step -> step.unrepeatable != null)
          || Runtime.getRuntime().totalMemory() > MOST_BYTES_TO_STAY_WITH) {
        System.exit(0);
      }
      answers.write(Double.toString(system.getProcessCpuTime() / 1e9).getBytes(US_ASCII));
    }
  }

  private void carryOut(File plan) throws IOException {
    Fields.read(plan, (name, value) -> {
      if (name.equals("changed")) {
        changed.add(value);
      }
    });
    List<Step> recorded = Step.readAll(Fields.STEPS);
    List<Step> planned = Step.readAll(plan);
    Files.deleteIfExists(Fields.STEPS.toPath());
    boolean hasFailed = false;
    for (Step wanted : planned.isEmpty() ? recorded : planned) {
      Step step = new Step(wanted.output);
      step.options.addAll(wanted.options);
      step.sources.addAll(wanted.sources);
      step.optional.addAll(wanted.optional);
      Step old = recorded.stream().filter(other -> other.output.equals(step.output)).findFirst()
          .orElse(new Step(step.output));
      if (hasFailed) {
        old.deleteClasses();
      } else {
        update(step, old);
        hasFailed = !step.isComplete;
      }
      step.record();
    }
  }

  private void update(Step step, Step old) throws IOException {
    built.add(step);
    step.classes.putAll(old.classes);
    if (old.isComplete && old.options.equals(step.options) && updateInPart(step, old)) {
      step.isComplete = true;
      return;
    }
    step.deleteClasses();
    changes.addEverything();
    new Compiler(step).compileAll();
  }

  /** False if only compiling the whole step can tell what it gives. */
  private boolean updateInPart(Step step, Step old) throws IOException {
    Set<String> stale = changes.affectedSources(step, built);
    for (String source : step.sources) {
      if (changed.contains(source) || !old.sources.contains(source)
          || old.leftOut.containsKey(source)) {
        stale.add(source);
      }
    }
    old.sources.stream().filter(source -> !step.sources.contains(source)).forEach(stale::add);
    for (int round = 0; !stale.isEmpty(); round++) {
      Map<String, ClassApi> before = apisOf(step, stale);
      stale.forEach(step::deleteClassesOf);
      // Apart, since each error costs another run of javac over all that it was given.
      Map<Boolean, Set<String>> wasBroken = stale.stream().filter(step.sources::contains)
          .collect(Collectors.partitioningBy(
              old.leftOut::containsKey, Collectors.toCollection(TreeSet::new)));
      if (round == MOST_ROUNDS || !compile(step, wasBroken.get(false), false)
          || !compile(step, wasBroken.get(true), true)) {
        return false;
      }
      ApiChanges found = new ApiChanges();
      found.addDifferences(before, apisOf(step, stale));
      addEmptiedPackages(step, before.keySet(), found);
      changes.add(found);
      Set<String> affected = found.affectedSources(step, built);
      affected.removeAll(stale);
      stale = affected;
    }
    return true;
  }

  /** An error may come from a stale class, unless the source had one in the clean build too. */
  private static boolean compile(Step step, Set<String> sources, boolean wereBroken)
      throws IOException {
    step.leftOut.keySet().removeAll(sources);
    Compiler.Outcome outcome = new Compiler(step).compileSome(sources);
    while (!outcome.errors.isEmpty()) {
      Set<String> broken = outcome.errors.keySet();
      if (!wereBroken || !sources.containsAll(broken)) {
        return false;
      }
      System.err.print(outcome.messages);
      sources.removeAll(broken);
      step.leftOut.putAll(outcome.errors);
      outcome = new Compiler(step).compileSome(sources);
    }
    Set<String> others = new HashSet<>();
    step.classes.values().forEach(others::addAll);
    step.classes.putAll(outcome.classes);
    return sources.containsAll(outcome.classes.keySet())
        && outcome.classes.values().stream().allMatch(made -> Collections.disjoint(made, others));
  }

  private static Map<String, ClassApi> apisOf(Step step, Collection<String> sources)
      throws IOException {
    Map<String, ClassApi> apis = new HashMap<>();
    for (String source : sources) {
      for (String name : step.classes.getOrDefault(source, Collections.emptySet())) {
        apis.put(name, new ClassApi(step.fileOf(name)));
      }
    }
    return apis;
  }

  /** To import all of a package is an error once it has no class. */
  private static void addEmptiedPackages(Step step, Set<String> classes, ApiChanges found) {
    for (String name : classes) {
      File folder = step.fileOf(name).getParentFile();
      if (!step.fileOf(name).exists()
          && folder.list((parent, file) -> file.endsWith(".class")).length == 0) {
        found.addName(folder.getName());
      }
    }
  }
}
