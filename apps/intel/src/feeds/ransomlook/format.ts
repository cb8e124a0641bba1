import type { VictimClaim } from '../../records/document-bodies.js';
import { JsonArray } from '../../files/json.js';
import type { FeedFormat } from '../common/feed-format.js';
import { type Fields, required, textOf, timeOf } from '../../records/field-readers.js';
import { unlessFuture, victimBatches } from '../common/victim-parts.js';

/** The replies of /posts, and the arrays of /recent and /last. */
export const ransomLookPosts: FeedFormat = {
  name: 'RansomLook',

  recognises: (head) =>
    /^\s*\{\s*"posts"\s*:\s*\[\s*\]/.test(head) ||
    (/^\s*(\{\s*"posts"\s*:\s*)?\[/.test(head) &&
      /"group_name"\s*:/.test(head) &&
      /"discovered"\s*:/.test(head)),

  read: (file, skip) =>
    victimBatches(
      'ransomlook',
      new JsonArray(file, /^\s*\[/.test(file.head) ? null : 'posts'),
      readPost,
      skip,
    ),
};

function readPost(post: Fields): VictimClaim {
  return {
    group: required(textOf(post.group_name), 'group'),
    discovered: required(unlessFuture(timeOf(post.discovered)), 'discovery time'),
  };
}
