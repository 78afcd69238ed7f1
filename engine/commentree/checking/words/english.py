"""The English words that narrate code, and the ones that show that a comment explains it."""

from commentree.checking.words.vocabulary import word_set
from commentree.regexes import lazy_regex

PLAIN_VERBS = word_set(
    """add append apply assemble assert assign attach build calculate call check collect combine
    compute configure confirm construct convert create declare define derive determine display
    do execute extract fetch fill find format gather generate get grab handle import include
    init initialise initialize insert instantiate invoke iterate load log look lookup loop make
    obtain output parse pass perform populate prepare print process put read record render
    retrieve return run save send set setup show specify start store test track try update use
    validate verify write"""
)
"""Verbs that fit almost any statement, so that they add nothing to it."""

TELLING_VERBS = word_set(
    """accumulate acquire aggregate allocate analyze backup bind cache cancel capitalize capture
    cast change clean cleanup clear clone close compare compile concatenate connect copy count
    decode decrease decrement deduplicate default defer delete deserialize destroy destructure
    detect disable discover dispatch divide download draw drop emit enable encode ensure escape
    evaluate exit expand export expose extend fall fallback filter finalize flatten flush format
    free group hash hide identify increase increment indent ingest inject install interpolate
    join launch limit list listen locate lock map mark match measure merge migrate mock mount
    move multiply navigate normalize notify open pad patch persist pick pop publish push query
    raise receive redirect refresh register reject release reload remove rename replace report
    request require reset resolve respond restore reverse round sanitize scale scan schedule
    search select serialize serve shuffle skip sleep slice sort spawn split stop strip stub
    submit subscribe subtract sum switch sync throw toggle transform trigger trim truncate
    unlock unpack upload visit wait walk wire wrap"""
)
"""Verbs that say something, unless the code has them too."""

PLAIN_WORDS = word_set(
    """actual additional all already any appropriate array attribute available back based basic
    between both call class common component constant content correct correctly corresponding
    current data detail dict dictionary different each element entry every existing expected
    field final found full function given helper hold info information input instance item its
    list logic main method multiple name necessary needed object operation optional out output
    over parameter part process proper properly property provided relevant required result set
    simple some specific store structure successfully sure them through type up used using value
    variable various via"""
)
"""Words that fit almost any code."""

QUALIFIERS = word_set(
    """after again ascending atomically before bits bytes cents compatibility concurrently day
    days decrease decrement degrees descending divide eagerly earlier early explicit explicitly
    first gb hour hours increase increment kb last later lazily legacy manual manually mb
    milliseconds minute minutes ms multiply no non not once per percent pixels place radians
    recursively safe safely second seconds subtract temporarily twice utc"""
)
"""Words for an order, a direction or a unit. One that the code lacks is worth its comment."""

EXPLAINS = lazy_regex(
    r"""(?ix) \b(?:
      because | since | so | therefore | thus | hence | otherwise | due | why | lest
    | as\ (?:it|we|they|the|this|there) | avoid\w* | prevent\w* | workaround | hack\w* | bugs?
    | race | unless | until | while | when\w* | only | even | though | although | but | except
    | instead | rather | without | regardless | still | yet | just | too | must | never | always
    | may | might | can | cannot | could | should | would | will | needs? | assum\w+
    | intentional\w* | deliberate\w* | for\ now | in\ case | in\ order | todo | fixme | xxx
    | note | nb | (?<!to\ )see | important | e\.g | i\.e | etc
    | to\ (?:ensure|allow|keep|make|force|preserve|trigger|simulate|reduce|save|let|support|test)
    | for\ (?:speed|safety|security|performance|consistency|efficiency|readability)
    )\b | n't\b(?!\ exist) | [?!;=<>%\#@|→—] | \s-+\s | :// | \.\s+\S"""
)
"""What gives a reason or a limit, or goes on to a second thought."""
