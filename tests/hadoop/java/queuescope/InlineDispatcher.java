package queuescope;

import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.hadoop.yarn.event.Dispatcher;
import org.apache.hadoop.yarn.event.Event;
import org.apache.hadoop.yarn.event.EventHandler;

/** Hadoop's event bus without its thread: events wait in order until {@link #drain}. */
@SuppressWarnings({"rawtypes", "unchecked"})
final class InlineDispatcher implements Dispatcher {
  private final Map<Class<?>, List<EventHandler>> handlers = new HashMap<>();
  private final Deque<Event> events = new ConcurrentLinkedDeque<>();

  @Override
  public EventHandler<Event> getEventHandler() {
    return events::add;
  }

  @Override
  public void register(Class<? extends Enum> type, EventHandler handler) {
    handlers.computeIfAbsent(type, key -> new ArrayList<>()).add(handler);
  }

  void post(Event event) {
    events.add(event);
  }

  /** Events with no handler are those for remote daemons, and are dropped. */
  void drain() {
    for (Event event; (event = events.poll()) != null; ) {
      for (EventHandler handler : handlers.getOrDefault(event.getType().getDeclaringClass(), List.of())) {
        handler.handle(event);
      }
    }
  }
}
