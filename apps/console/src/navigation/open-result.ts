import { useEffect, useRef } from 'react';
import { useLocation, useNavigate, useNavigation } from 'react-router';

/** Opens what a slow request made, unless the user has gone to another view meanwhile. */
export function useOpenResult(): (to: string) => Promise<void> {
  const navigate = useNavigate();
  const { pathname } = useLocation();
  // The address changes only once the next view's script has loaded.
  const { state } = useNavigation();
  const isLeaving = useRef(false);
  useEffect(() => {
    isLeaving.current = state !== 'idle';
  }, [state]);

  return async (to) => {
    const { pathname: now, search } = window.location;
    if (now === pathname && now + search !== to && !isLeaving.current) await navigate(to);
  };
}
