/** Model-written posts on subjects that are far apart. No two of them are near copies. */
const SUBJECTS = {
  bags: {
    things: ['my lost bag', 'our lost bags', 'the missing suitcase', 'my lost luggage', 'a damaged bag', 'the baggage'],
    remarks: [
      'never reached the carousel',
      'is still not delivered',
      'was tagged for the wrong city',
      'has all my clothes in it',
      'is stuck at baggage claim',
      'came back ripped open',
      'cannot be traced by its tag',
    ],
  },
  phones: {
    things: [
      'on hold for two hours',
      'on hold all morning',
      'still on hold',
      'calling the phone line',
      'my third phone call',
      'on hold again',
    ],
    remarks: [
      'and nobody picks up',
      'then the call dropped',
      'with awful hold music',
      'and your agent hung up',
      'waiting for a call back',
      'and the line is busy',
      'just to hear a recording',
    ],
  },
  food: {
    things: [
      'the chicken dinner',
      'that pasta meal',
      'your vegetarian meal',
      'the fresh salad',
      'a warm sandwich',
      'the chocolate dessert',
    ],
    remarks: [
      'was delicious',
      'tasted wonderful',
      'is the best food I ate',
      'came with lovely wine',
      'made a tasty lunch',
      'was cooked perfectly',
      'deserves a great chef award',
    ],
  },
  football: {
    things: [
      'our striker',
      'the goalkeeper',
      'that young midfielder',
      'the team captain',
      'their left winger',
      'the new defender',
    ],
    remarks: [
      'scored a late goal',
      'missed a penalty kick',
      'got a red card from the referee',
      'won the football match',
      'was offside in the cup final',
      'leads the league table',
      'headed in a corner kick',
    ],
  },
  storms: {
    things: [
      'heavy snow',
      'a fierce blizzard',
      'the snow storm',
      'freezing rain',
      'thick ice and snow',
      'the winter storm',
    ],
    remarks: [
      'is forecast overnight',
      'buried every street',
      'brings gale force wind',
      'dropped temperatures below zero',
      'triggered a weather warning',
      'closed mountain roads',
      'keeps falling from grey skies',
    ],
  },
};

export type Subject = keyof typeof SUBJECTS;

/** 42 posts a subject, each with a handle, a link and the hashtag that they were collected by. */
export const postsOn = (...subjects: Subject[]) =>
  subjects.flatMap((subject) => {
    const { things, remarks } = SUBJECTS[subject];
    return things.flatMap((thing, a) =>
      remarks.map((remark, b) => ({
        subject,
        text: `@${['SkyWays', 'AirNorth'][(a + b) % 2]} ${thing} ${remark} #TravelChat https://t.co/${subject}${a}${b}`,
      })),
    );
  });

export const csvOfPosts = (posts: { text: string }[], firstDay = 1) =>
  `time,text\n${posts.map(({ text }, at) => `${new Date(Date.UTC(2026, 2, firstDay, (at * 37) % 96, at % 60)).toISOString()},"${text}"`).join('\n')}\n`;
