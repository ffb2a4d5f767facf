import { type ChangeEvent, type ReactNode, useId, useState } from 'react';
import { NO_FIELDS } from '../../core/query/fields';
import type { LiveRequest } from '../../engine/client';
import { KeywordsInput } from '../query/KeywordsInput';
import { follow } from '../stores/opening';
import { engine, useSession } from '../stores/session';
import { Button } from '../widgets/Button';
import { usualSpeed } from './speeds';

const NETWORKS = {
  bluesky: {
    name: 'Bluesky',
    server: 'jetstream.us-east.bsky.network',
    asks: 'Keywords',
    example: 'Such as: tea, coffee -beans. None takes every post',
  },
  mastodon: {
    name: 'Mastodon',
    server: 'mastodon.social',
    asks: 'Hashtags',
    example: 'Up to four, such as #coffee #tea',
  },
};

async function replay(): Promise<void> {
  const { axis, span } = await engine.queries.drift.extent();
  await engine.streams.replay(span ? usualSpeed(axis, span) : 1);
}

export default function StreamForm({ onDone }: { onDone(): void }): ReactNode {
  const state = useSession((session) => session.state);
  const [network, setNetwork] = useState<LiveRequest['network']>('bluesky');
  const [keywords, setKeywords] = useState('');
  const { server, asks, example } = NETWORKS[network];
  const input = {
    id: useId(),
    className: 'spacer',
    placeholder: example,
    value: keywords,
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) => setKeywords(target.value),
  };
  function start(form: FormData): void {
    void follow({ network, server: String(form.get('server')), keywords });
    onDone();
  }
  return (
    <>
      {state?.project && (
        <>
          <div className="field">
            <Button
              disabled={state.project.tally.waiting > 0 || state.load !== undefined}
              run={() => replay().then(onDone)}
            >
              Replay this project
            </Button>
            <span className="quiet">Its posts arrive as they were written, faster.</span>
          </div>
          <hr />
        </>
      )}
      <form className="stack" action={start}>
        <label className="field">
          Follow
          <select
            aria-label="Network"
            value={network}
            onChange={({ target }) => setNetwork(target.value as typeof network)}
          >
            {Object.entries(NETWORKS).map(([value, { name }]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
          live, in a new project
        </label>
        <div className="field">
          <label htmlFor={input.id}>{asks}</label>
          {network === 'mastodon' ? <input {...input} required /> : <KeywordsInput {...input} fields={NO_FIELDS} />}
        </div>
        <label className="field">
          Server <input className="spacer" key={network} name="server" defaultValue={server} required />
        </label>
        <p className="quiet">
          This contacts that server
          {network === 'mastodon' ? ' once a minute, and tells it your hashtags' : '; your keywords stay here'}. Posts
          are scored in this tab.
        </p>
        <p>
          <button type="submit" className="primary">
            Start
          </button>
        </p>
      </form>
    </>
  );
}
