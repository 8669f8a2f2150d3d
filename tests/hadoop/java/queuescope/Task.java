package queuescope;

import com.fasterxml.jackson.databind.JsonNode;

/** One kind of question for Hadoop. The answer is anything that Jackson can write. */
interface Task {
  Object answer(JsonNode question) throws Exception;
}
