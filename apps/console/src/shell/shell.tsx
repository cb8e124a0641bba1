import { Eye, LogOut, Menu, RefreshCw, Search, SunMoon } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import { Outlet, ScrollRestoration, useLocation, useNavigation } from 'react-router';
import { useAccount } from '../api/account';
import { refreshView } from '../api/cache';
import { useShortcuts } from '../navigation/shortcuts';
import { TenantSwitch } from '../navigation/tenant-switch';
import { signOut } from '../session/lifecycle';
import { Badge } from '../ui/badges';
import { Button } from '../ui/button';
import { useModal } from '../ui/dialog';
import { Palette } from './palette';
import { Sidebar } from './sidebar';
import { switchTheme } from './theme';

export function Shell(): ReactNode {
  const [open, setOpen] = useState<'palette' | 'menu' | null>(null);
  const openPalette = useCallback(() => setOpen('palette'), []);
  const close = (): void => setOpen(null);
  useShortcuts(openPalette);

  return (
    <div className="shell">
      <a className="skip button" href="#main">
        Skip to the content
      </a>
      <nav aria-label="Main">
        <Sidebar />
      </nav>
      <div className="workspace">
        <TopBar openMenu={() => setOpen('menu')} openPalette={openPalette} />
        <Main />
      </div>
      {open === 'palette' && <Palette onClose={close} />}
      {open === 'menu' && <Drawer onClose={close} />}
      <ScrollRestoration />
    </div>
  );
}

function TopBar(props: { openMenu: () => void; openPalette: () => void }): ReactNode {
  const { user } = useAccount();
  return (
    <header className="top-bar">
      <span className="menu-button">
        <Button look="quiet" icon={Menu} label="Menu" onClick={props.openMenu} />
      </span>
      <button className="jump" onClick={props.openPalette}>
        <Search />
        <span>Search or go to</span>
        <kbd>Ctrl K</kbd>
      </button>
      <TenantSwitch />
      {user.role === 'read_only' && (
        <Badge title="Your role lets you see this account, but not change it.">
          <Eye /> Read-only
        </Badge>
      )}
      <Button look="quiet" icon={RefreshCw} label="Refresh this view" onClick={refreshView} />
      <Button look="quiet" icon={SunMoon} label="Switch light and dark" onClick={switchTheme} />
      <Button look="quiet" icon={LogOut} label="Sign out" onClick={signOut} />
    </header>
  );
}

function Main(): ReactNode {
  const main = useRef<HTMLElement>(null);
  const { pathname, search } = useLocation();
  const shownPath = useRef(pathname);
  // As after a real page load, the keyboard and screen readers go on from the new content.
  useEffect(() => {
    const hasMoved = shownPath.current !== pathname;
    shownPath.current = pathname;
    if (hasMoved && !main.current?.contains(document.activeElement)) {
      main.current?.focus({ preventScroll: true });
    }
  }, [pathname]);
  return (
    <main
      id="main"
      data-view={pathname + search}
      ref={main}
      tabIndex={-1}
      aria-busy={useNavigation().state === 'loading'}
    >
      <Outlet />
    </main>
  );
}

/** The sidebar on a small screen. A tap on a link or beside it closes it. */
function Drawer({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <dialog
      ref={useModal()}
      className="drawer"
      aria-label="Menu"
      onClose={onClose}
      onClick={onClose}
    >
      <Sidebar />
    </dialog>
  );
}
