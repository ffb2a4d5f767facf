import { memo, type ReactNode, useState } from 'react';
import { count } from '../../core/basics/format';
import { LAB_MODEL_EXTENSION } from '../../core/lab/recipe';
import type { LeaderboardEntry, TestedPost } from '../../engine/client';
import { download } from '../download';
import { engine } from '../stores/session';
import { Blurrable } from '../widgets/Blurrable';
import { Button } from '../widgets/Button';
import { ConfusionTable } from '../widgets/ConfusionTable';
import { classColour } from '../widgets/class-colours';
import { Dialog } from '../widgets/Dialog';
import { ScoreBar } from '../widgets/Sentiment';
import { DecisionTree, TermClouds } from './Insights';
import { colourScheme } from './lab-classes';
import { Plot } from './Plot';
import { scoreWith } from './SavedModels';
import { saveLabModel } from './saved-models';
import type { ShownLeaderboard } from './store';
import { TryIt } from './TryIt';
import { useKeptText } from './work';

/** It is saved first, so that the project finds it again after a reload. */
async function saveAndScore(name: string, id: string): Promise<void> {
  const file = await engine.lab.file(id);
  await scoreWith(await saveLabModel(name, file), file);
}

/** Shows one model of the leaderboard in detail. */
export const ModelPanel = memo(function ModelPanel({
  entry,
  leaderboard,
}: {
  entry: LeaderboardEntry;
  leaderboard: ShownLeaderboard;
}): ReactNode {
  const { id, name, confusion, curves, insight } = entry;
  const { classes } = leaderboard;
  const [cell, setCell] = useState<{ title: string; posts: TestedPost[] }>();
  const [text, setText] = useKeptText('model', leaderboard.example);
  const modelName = `${name} on ${leaderboard.name}`;
  async function showCell(truth: number, answer: number): Promise<void> {
    const posts = await engine.lab.postsIn(id, truth, answer);
    const extent =
      posts.length < confusion[truth][answer]
        ? ` (the first ${posts.length} of ${count(confusion[truth][answer])})`
        : '';
    setCell({ title: `Labelled ${classes[truth]}, called ${classes[answer] ?? 'nothing'}${extent}`, posts });
  }
  const lines = curves.flatMap((curve, c) =>
    curve
      ? {
          name: `${classes[c]}, AUC ${curve.area.toFixed(3)}`,
          colour: classColour(colourScheme(classes), c),
          points: curve.points,
        }
      : [],
  );
  return (
    <section className="panel" aria-label="Chosen model">
      <div className="panel-head">
        <h2>{name}</h2>
        <span className="spacer" />
        {insight && (
          <>
            <Button run={async () => saveLabModel(modelName, await engine.lab.file(id))}>Save</Button>
            <Button
              title="It holds words of the posts that it learnt from"
              run={() => download(LAB_MODEL_EXTENSION, engine.lab.file(id), modelName)}
            >
              Share as a file
            </Button>
            <Button run={() => saveAndScore(modelName, id)}>Score posts with it</Button>
          </>
        )}
      </div>
      {insight && (
        <div className="columns">
          <input aria-label="A post to try" value={text} onChange={({ target }) => setText(target.value)} />
          <TryIt id={id} text={text} classes={classes} />
        </div>
      )}
      <div className="columns">
        <div className="stack top">
          <h3>Its answers: click a cell for the posts</h3>
          <ConfusionTable confusion={confusion} classes={classes} onCell={showCell} />
        </div>
        <Plot
          title="ROC, each class against the rest"
          axes={['False positive rate', 'True positive rate']}
          xDomain={[0, 1]}
          yDomain={[0, 1]}
          curves={lines}
        />
      </div>
      {insight && <TermClouds terms={insight.terms} classes={classes} />}
      {insight?.tree && (
        <ul className="tree sideways" aria-label="The top of the tree" tabIndex={0}>
          <DecisionTree node={insight.tree} classes={classes} />
        </ul>
      )}
      {cell && (
        <Dialog title={cell.title} className="wide" onClose={() => setCell(undefined)}>
          {cell.posts.map(({ index, text: postText, probabilities }) => (
            <div key={index} className="prediction">
              <Blurrable post={{ text: postText }}>
                <span dir="auto">{postText.slice(0, 600)}</span>
              </Blurrable>
              {!Number.isNaN(probabilities[0]) && (
                <ScoreBar probabilities={probabilities} names={classes} colours={colourScheme(classes)} />
              )}
            </div>
          ))}
        </Dialog>
      )}
    </section>
  );
});
