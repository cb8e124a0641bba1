import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { createBrowserRouter, RouterProvider } from 'react-router';
import { cache } from './api/cache';
import { routes } from './routes';
import { followSession, followTenant } from './session/lifecycle';
import { renewWhileInUse } from './session/renewal';
import { followTheme } from './shell/theme';
import './styles/index.css';
import { Toasts } from './ui/toasts';

followTheme();
followTenant();
followSession();
renewWhileInUse();

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={cache}>
    {/* In a transition the old view would linger, and ask for what is deleted or another tenant's. */}
    <RouterProvider router={createBrowserRouter(routes)} useTransitions={false} />
    <Toasts />
  </QueryClientProvider>,
);
