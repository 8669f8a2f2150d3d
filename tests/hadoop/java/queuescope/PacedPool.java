package queuescope;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Stands in front of one of Hadoop's thread pools, whose tasks race with the call that submits them. One machine
 * settles such a race the same way run after run, and another the other way, so a run can say who wins.
 */
final class PacedPool extends ThreadPoolExecutor {
  enum Pace { AFTER_THE_CALL, RACING, WITHIN_THE_CALL }

  private final Executor threads;
  private final Pace pace;
  private final Deque<Runnable> held = new ArrayDeque<>();

  PacedPool(Executor threads, Pace pace) {
    super(0, 1, 0, TimeUnit.SECONDS, new SynchronousQueue<>());
    this.threads = threads;
    this.pace = pace;
  }

  @Override
  public void execute(Runnable task) {
    held.add(task);
    switch (pace) {
      case RACING -> release();
      case WITHIN_THE_CALL -> finish();
      case AFTER_THE_CALL -> {}
    }
  }

  void release() {
    while (!held.isEmpty()) {
      threads.execute(held.remove());
    }
  }

  void finish() {
    release();
    while (threads instanceof ThreadPoolExecutor pool && pool.getCompletedTaskCount() < pool.getTaskCount()) {
      LockSupport.parkNanos(50_000);
    }
  }

  @Override
  public void shutdown() {
    if (threads instanceof ThreadPoolExecutor pool) {
      pool.shutdown();
    }
  }
}
