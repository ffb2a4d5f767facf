import { type ReactNode, useEffect, useState } from 'react';

/** Shows where the browser has refused to keep our storage, which opening a project asks it to do. */
export function EvictionNote(): ReactNode {
  const [isAtRisk, setAtRisk] = useState(false);
  useEffect(() => {
    // A page that is served over plain HTTP cannot ask.
    const isPersisted = navigator.storage?.persisted().catch(() => false) ?? Promise.resolve(false);
    void isPersisted.then((persisted) => setAtRisk(!persisted));
  }, []);
  if (!isAtRisk) return null;
  return (
    <p className="quiet" role="note">
      This browser has not agreed to keep your projects, and may delete them when its disk runs low or you have been
      away. To keep your work, choose File, Export…, then Save a project file.
    </p>
  );
}
