import type { ReactNode } from 'react';
import { CodebookButton } from '../codebook/CodebookButton';
import { TeamPanel } from '../label/TeamPanel';
import { openFiles } from '../stores/receive-files';
import { showScreen } from '../stores/screen';
import { useProject } from '../stores/session';
import { showQuestion, useView } from '../stores/view';
import { Button } from '../widgets/Button';
import { ShowOfHands } from './ShowOfHands';
import { SAMPLE_NAME, sampleFile } from './store';

const FIRST_CODES = ['Schoolwork', 'Friends', 'Sport and games', 'Food'];

async function openSchoolPosts(): Promise<void> {
  await openFiles(await sampleFile());
  showScreen('lab');
}

export function CodebookLesson(): ReactNode {
  const project = useProject();
  const shown = useView(({ view }) => view.question);
  const codebooks = project?.questions.filter(({ codes }) => codes) ?? [];
  const codebook = codebooks.find(({ id }) => id === shown) ?? codebooks.at(-1);
  // The posts to vote on are about school, so another project's codes would not fit them.
  const schoolCodes = project?.name === SAMPLE_NAME ? codebook?.classes : undefined;
  return (
    <ol className="lesson">
      <li>
        <p>
          To count what people write about, researchers give each post a <em>code</em>, such as “Food”. Their list of
          codes is a <em>codebook</em>. Read some posts together, and choose four to six codes, each with a sentence
          that says what it covers.
        </p>
        <div className="field">
          {project?.name !== SAMPLE_NAME && <Button run={openSchoolPosts}>Open the school posts</Button>}
          {project && <Button run={() => showScreen('overview')}>Read the posts</Button>}
          {project && <CodebookButton question={codebook} className="primary" onCreated={() => {}} />}
        </div>
      </li>
      <li>
        <p>
          <strong>Would everyone code a post the same way?</strong> Each of you chooses one code for each post in
          silence. Then count the hands.{' '}
          {!schoolCodes && 'Until you have a codebook for the school posts, these four codes stand in.'}
        </p>
        <ShowOfHands codes={schoolCodes ?? FIRST_CODES} />
      </li>
      <li>
        <p>
          Take the post that split you most. Is a code missing, do two overlap, or is a description unclear? Mend the
          codebook, and vote again. A model learns from your labels, so it cannot be clearer about the codes than you
          are.
        </p>
      </li>
      <li>
        <p>
          Now on your own devices: everyone labels the same batch. Merge the labels here, compare the pairs, and then
          see in <strong>Overview</strong> how the model has coded the other posts. Can you find one that it got wrong?
        </p>
        {codebook?.id === shown ? (
          <div className="stack">
            <TeamPanel question={codebook} />
          </div>
        ) : (
          <div>
            <Button disabled={!codebook} run={() => codebook && showQuestion(codebook.id)}>
              {codebook ? `Work with ${codebook.title}` : 'Make the codebook first'}
            </Button>
          </div>
        )}
      </li>
    </ol>
  );
}
