package org.veilcard.cli.common;

import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that does something. It ends by returning, or by throwing; see {@link Failure}. */
public abstract class Subcommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  protected abstract void run() throws Exception;

  protected final Io io() {
    return (Io) Objects.requireNonNull(spec.root().mixins().get(Io.MIXIN)).userObject();
  }

  @Override
  public final Integer call() throws Exception {
    run();
    return 0;
  }
}
