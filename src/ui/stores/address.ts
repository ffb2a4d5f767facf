/** Keeps the project and the screen in the page's address, so that a reload stays there, and Back and Forward move. */
import { closeProject, openProject } from './opening';
import { SCREENS, type Screen, showScreen, useScreen } from './screen';
import { openProjectState, useSession } from './session';

interface Place {
  project?: string;
  screen: Screen;
}

function placeInAddress(): Place {
  const parts = new URLSearchParams(location.hash.slice(1));
  return {
    project: parts.get('project') ?? undefined,
    screen: SCREENS.find((screen) => screen === parts.get('screen')) ?? 'overview',
  };
}

function hashOf({ project, screen }: Place): string {
  const parts = new URLSearchParams({
    ...(project && { project }),
    ...(screen !== 'overview' && { screen }),
  }).toString();
  return parts && `#${parts}`;
}

/** How many moves to an address are under way. Until they end, what shows is not a new place to go back to. */
let moves = 0;

function recordPlace(how: 'pushState' | 'replaceState'): void {
  const hash = hashOf({ project: openProjectState()?.id, screen: useScreen.getState().screen });
  if (hash !== location.hash) history[how](null, '', location.pathname + location.search + hash);
}

async function goToAddress(): Promise<void> {
  const { project, screen } = placeInAddress();
  const move = ++moves;
  if (project !== openProjectState()?.id) await (project ? openProject(project) : closeProject());
  if (move !== moves) return;
  if (project === openProjectState()?.id) showScreen(screen);
  moves = 0;
  // The project may be gone, or the user may have chosen to stay.
  recordPlace('replaceState');
}

export function followAddress(): void {
  const recordNewPlace = (): void => {
    if (moves === 0 && useSession.getState().pending === 0) recordPlace('pushState');
  };
  void goToAddress();
  addEventListener('popstate', goToAddress);
  useScreen.subscribe(recordNewPlace);
  useSession.subscribe((session, before) => session.pending !== before.pending && recordNewPlace());
}
