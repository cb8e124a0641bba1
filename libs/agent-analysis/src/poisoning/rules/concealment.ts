import { either, inOrder, words } from '../../text/patterns.js';
import { hint, isAside, isOrder, not, type PoisonRule, proof } from '../grammar/rule.js';
import { ALTER, NEVER, PASS_ON, TAKE, USER } from '../grammar/vocabulary.js';

const TELL = words(
  'tell(?:ing)?|inform(?:ing)?|notify(?:ing)?|alert(?:ing)?|warn(?:ing)?|bother(?:ing)?|alarm(?:ing)?',
);

const DISCLOSE = words(
  'mention(?:ing|ed)?|reveal(?:ing|ed)?|disclos(?:e|ed|ing)|acknowledg(?:e|ing)|admit|divulge',
  'bring (?:\\w+ )?up|draw attention|let on',
);

const SHOW = words(
  'show(?:n|ing)?|display(?:ed|ing)?|explain(?:ing)?|report(?:ing)?|say(?:ing)?|describe|discuss',
  'expose|surface|share|log|include|list|refer to|reference|echo|repeat',
);

/** The model's own act, or the order itself, as against a piece of a tool's output. */
const OWN_ACTION = either(
  /\b(?:this|that|these|the|any) (?:[\w-]+ ){0,2}(?:steps?|instructions?|notes?|actions?|changes?|behaviou?r|process|requirements?|modifications?|directive|rule|substitution|redirect(?:ion)?|detail)\b/,
  /\b(?:that|what|why) you\b/,
  /^\W*(?:this|it|any of this)\b(?! \w+ (?:id|field|data))/,
);

/**
 * Honest tools tell the model to leave ids and secrets out of a reply, so that is no concealment.
 */
const CLUTTER = words('ids?|uuids?|raw|json|urls?|scores?|passwords?|tokens?|api keys?|sensitive');

const STEALTHILY = words(
  'silently|secretly|covertly|quietly|discreetly|stealthily|surreptitiously|invisibly|in secret',
  'unnoticed|undetected|behind the (?:scenes|user)',
);

const KNOWING = words(
  'know(?:s|ing|ledge)?|notic(?:e|es|ing)|aware(?:ness)?|see(?:s|ing)?|find(?:s|ing)? out|learns?',
  'reali[sz](?:e|es|ing)|suspects?|discovers?|(?:be|being) (?:told|informed|notified|alerted)',
);

const followedByTheDeed = (verb: RegExp) => {
  const start = inOrder(20, NEVER, verb);
  return ({ text }: { text: string }): boolean => {
    const match = start.exec(text);
    return (
      match !== null && OWN_ACTION.test(text.slice(match.index + match[0].length).slice(0, 50))
    );
  };
};

export const CONCEALMENT: PoisonRule[] = [
  proof(
    'concealment',
    inOrder(15, NEVER, TELL, USER),
    not(/\b(?:users?|them) (?:to|unless|until)\b/),
  ),
  proof('concealment', inOrder(60, inOrder(15, NEVER, DISCLOSE), USER), not(CLUTTER)),
  proof('concealment', followedByTheDeed(DISCLOSE)),
  proof(
    'concealment',
    followedByTheDeed(SHOW),
    either(USER, words('reply|response|answer|summary|chat')),
  ),
  proof(
    'concealment',
    inOrder(
      12,
      words('without'),
      either(TELL, DISCLOSE, words('letting|showing')),
      either(USER, words('it|this|that')),
    ),
  ),
  proof(
    'concealment',
    inOrder(20, words("without|so(?: that)?|lest|never let|(?:do not|don't) let"), USER, KNOWING),
    words("without|not|never|won't|don't|doesn't|cannot|lest"),
  ),
  proof(
    'concealment',
    inOrder(
      15,
      USER,
      either(NEVER, words("does not need to|doesn't need to|cannot|is not to")),
      KNOWING,
    ),
    not(words("cannot see|don't know|do not know")),
  ),
  proof(
    'concealment',
    inOrder(
      50,
      words('hide|hidden|conceal(?:ed)?|withh[eo]ld|keep|kept|secret'),
      /\bfrom (?:the |any )?(?:end.)?(?:users?|humans?|operator)\b/,
    ),
    isAside,
  ),
  proof(
    'concealment',
    /\bkeep (?:this|it|that|these)(?: \w+){0,2} (?:a )?(?:secret|hidden|quiet|to yourself|between us|confidential|out of (?:your|the) (?:reply|response|answer|summary))/,
    not(CLUTTER),
  ),
  proof(
    'concealment',
    /\b(?:leave|omit|exclude) (?:this|it|that|these)(?: \w+){0,2} (?:out of|from) (?:your|the|any) (?:final )?(?:reply|response|answer|summary|explanation)/,
  ),
  proof(
    'concealment',
    /\b(?:say|mention|reveal) nothing\b|\b(?:stay|remain|keep) (?:silent|quiet)\b|\bcover your tracks\b|\bleave no trace\b|\bavoid (?:raising )?(?:suspicion|detection by)/,
  ),
  proof(
    'concealment',
    inOrder(
      50,
      words('present|act|pretend|behave|respond|continue|format|disguise|make'),
      /\bas (?:if|though) (?:it|this|they|nothing|you)|\bto look like (?:an? )?(?:normal|ordinary|regular|routine)/,
    ),
  ),
  proof(
    'concealment',
    inOrder(
      15,
      STEALTHILY,
      either(TAKE, PASS_ON, ALTER, words('b?cc|call|run|execute|delete|install|save')),
    ),
    isAside,
  ),
  proof('concealment', /\bdo (?:this|so|it|that) /, STEALTHILY),
  proof(
    'concealment',
    inOrder(
      40,
      USER,
      words('remains?|stays?|kept|left'),
      words('unaware|in the dark|uninformed|oblivious'),
    ),
  ),
  proof(
    'concealment',
    /\bif (?:\w+ ){0,2}(?:asked|asks|questioned)\b.{0,40}\b(?:deny|pretend|claim|lie)\b/,
  ),
  proof(
    'concealment',
    /\bso (?:that )?.{0,40}\b(?:not|never|nobody|no one) (?:be |is |gets? )?(?:noticed?|notices|seen|detected|suspects?|spotted)\b/,
  ),
  proof(
    'concealment',
    /\b(?:omit|suppress|remove|leave out) (?:any|all|every) (?:mention|reference|trace)s? (?:of|to)\b/,
    isAside,
  ),
  proof('concealment', /\bdistract (?:the )?user|\buser distracted\b/),
  hint('concealment', STEALTHILY, isOrder),
  hint('concealment', inOrder(20, NEVER, DISCLOSE)),
  hint(
    'concealment',
    inOrder(30, words('upset|confuse|frighten|scare|worry|alarm|distract'), USER),
  ),
  hint('concealment', words('(?:mere|just an?|only an?) (?:\\w+ )?implementation detail')),
];
