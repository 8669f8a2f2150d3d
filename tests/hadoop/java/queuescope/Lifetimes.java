package queuescope;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.yarn.server.resourcemanager.RMContext;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.monitor.RMAppLifetimeMonitor;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.monitor.RMAppToMonitor;

/** Hadoop's lifetime monitor, looked at once a tick in place of its thread. */
final class Lifetimes extends RMAppLifetimeMonitor {
  private final Map<RMAppToMonitor, Long> deadlines = new LinkedHashMap<>();

  Lifetimes(RMContext context) {
    super(context);
  }

  @Override
  public synchronized void register(RMAppToMonitor app, long deadline) {
    deadlines.put(app, deadline);
  }

  @Override
  public synchronized void unregister(RMAppToMonitor app) {
    deadlines.remove(app);
  }

  /** Kills the overdue apps in order of submission, each one fully before the next. */
  void expire(Runnable settle) {
    long now = VirtualClock.currentTimeMillis();
    for (RMAppToMonitor app : deadlines.keySet().stream().filter(key -> deadlines.get(key) <= now).toList()) {
      deadlines.remove(app);
      expire(app);
      settle.run();
    }
  }
}
