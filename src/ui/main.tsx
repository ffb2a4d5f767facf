import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App';
import { followAddress } from './stores/address';
import { restoreBlurring } from './stores/blurring';
import { startServiceWorker } from './stores/offline';
import { guardUnsavedWork } from './stores/opening';
import { listenForLaunches } from './stores/receive-files';
import { restoreProjector } from './stores/screen';
import { connectEngine } from './stores/session';
import './theme.css';
import './widgets/widgets.css';

connectEngine();
startServiceWorker();
restoreProjector();
restoreBlurring();
guardUnsavedWork();
listenForLaunches();
followAddress();
createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
